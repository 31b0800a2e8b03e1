using System.Runtime.InteropServices;
using static Cellstep.Native;

namespace Cellstep;

public sealed unsafe partial class World
{
    private Timing[] timings = [];

    /// <summary>What the last tick cost.</summary>
    public TickStats Stats()
    {
        var stats = new TickStats { Size = SizeOf<TickStats>() };
        Check(WorldStats(handle, &stats));
        return stats;
    }

    /// <summary>Its phases and jobs, if it was profiled. The next call reuses the span.</summary>
    public ReadOnlySpan<Timing> Timings() => ReadAll(ref timings, WorldTimings);

    /// <summary>Starts to keep the world's last ticks in memory.</summary>
    public void StartFlightRecorder(FlightRecorderDef? def = null)
    {
        NativeFlightRecorderDef native = (def ?? new()).ToNative();
        Check(WorldStartFlightRecorder(handle, &native));
    }

    /// <summary>Writes those ticks as a recording, from any thread at any time.</summary>
    public void WriteFlightRecording(string path) => Check(WorldWriteFlightRecording(handle, path));

    /// <summary>What the flight recorder holds.</summary>
    public FlightRecorderInfo FlightRecorderInfo()
    {
        var info = new FlightRecorderInfo { Size = SizeOf<FlightRecorderInfo>() };
        Check(WorldGetFlightRecorderInfo(handle, &info));
        return info;
    }

    /// <summary>Discards the flight recorder, and reports a failure that had stopped it.</summary>
    public void StopFlightRecorder() => Check(WorldStopFlightRecorder(handle));

    /// <summary>Gives the running recording and flight recorder a name for each shape.</summary>
    public void RecordShapeNames(IReadOnlyList<string> names)
    {
        var texts = new nint[names.Count];
        try
        {
            for (int i = 0; i < texts.Length; i++) texts[i] = Marshal.StringToCoTaskMemUTF8(names[i]);
            fixed (nint* first = texts)
            {
                Check(WorldRecordShapeNames(handle, (byte**)first, (nuint)texts.Length));
            }
        }
        finally
        {
            foreach (nint text in texts) Marshal.FreeCoTaskMem(text);
        }
    }
}

/// <summary>How much a flight recorder keeps.</summary>
public sealed record FlightRecorderDef
{
    private static readonly NativeFlightRecorderDef Defaults = ReadDefaults();

    /// <summary>Of the world's time. It keeps at least this much, if that fits.</summary>
    public double Seconds { get; init; } = Defaults.Seconds;
    /// <summary>Of the history, and so of the recording.</summary>
    public ulong MaxBytes { get; init; } = Defaults.MaxBytes;

    internal NativeFlightRecorderDef ToNative() =>
        Defaults with { Seconds = Seconds, MaxBytes = MaxBytes };

    private static unsafe NativeFlightRecorderDef ReadDefaults()
    {
        NativeFlightRecorderDef def;
        Check(FlightRecorderDefInit(&def, SizeOf<NativeFlightRecorderDef>()));
        return def;
    }
}
