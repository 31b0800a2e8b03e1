using System.Runtime.InteropServices;
using static Cellstep.Native;

namespace Cellstep;

/// <summary>A new streamer.</summary>
public sealed record StreamerDef
{
    private static readonly NativeStreamerDef Defaults = ReadDefaults();

    /// <summary>Landblocks each way around a followed object; 1 keeps 3 by 3.</summary>
    public uint Radius { get; init; } = Defaults.Radius;
    /// <summary>Seconds of the world's time for which nobody has needed a landblock.</summary>
    public float WithdrawAfter { get; init; } = Defaults.WithdrawAfter;

    internal NativeStreamerDef ToNative() =>
        Defaults with { Radius = Radius, WithdrawAfter = WithdrawAfter };

    private static unsafe NativeStreamerDef ReadDefaults()
    {
        NativeStreamerDef def;
        Check(StreamerDefInit(&def, SizeOf<NativeStreamerDef>()));
        return def;
    }
}

/// <summary>What became of a landblock. One that failed has a code and a message.</summary>
public readonly record struct StreamEvent(
    ushort Landblock, StreamEventKind Kind, Status Code, string Message);

/// <summary>
/// Builds landblocks on a thread of its own, and publishes and withdraws them between ticks. It
/// serves one world, and only that world's owner may call it.
/// </summary>
public sealed unsafe class Streamer : IDisposable
{
    private readonly StreamerHandle handle;
    private NativeStreamEvent[] events = [];

    /// <summary>Starts the thread.</summary>
    public Streamer(DataFiles files, StreamerDef? def = null)
    {
        NativeStreamerDef native = (def ?? new()).ToNative();
        Check(StreamerCreate(files.Handle, &native, out handle));
    }

    /// <summary>Waits for the build that may be running. What was published stays.</summary>
    public void Dispose() => handle.Dispose();

    /// <summary>Keeps the landblocks around an object, until it is found to be gone.</summary>
    public void Follow(uint id) => Check(StreamerFollow(handle, id));

    /// <summary>Stops following an object.</summary>
    public void Unfollow(uint id) => Check(StreamerUnfollow(handle, id));

    /// <summary>Keeps a landblock, whoever is near.</summary>
    public void Pin(ushort id) => Check(StreamerPin(handle, id));

    /// <summary>Ends that.</summary>
    public void Unpin(ushort id) => Check(StreamerUnpin(handle, id));

    /// <summary>Takes a restored world's landblocks that the files have for its own.</summary>
    public void Adopt(World world) => Check(StreamerAdopt(handle, world.Handle));

    /// <summary>Publishes and withdraws what is due, without waiting for a build.</summary>
    public void Update(World world) => Check(StreamerUpdate(handle, world.Handle));

    /// <summary>The same, but waits until nothing that is needed is left to build.</summary>
    public void Wait(World world) => Check(StreamerWait(handle, world.Handle));

    /// <summary>What the last update or wait did, in order.</summary>
    public StreamEvent[] Events()
    {
        using var pins = new Pins();
        pins.Pin(handle);  // the messages belong to the streamer
        return Array.ConvertAll(ReadArray(handle, ref events, StreamerEvents).ToArray(),
            e => new StreamEvent(e.Landblock, e.Kind, e.Code,
                Marshal.PtrToStringUTF8((nint)e.Message)!));
    }
}
