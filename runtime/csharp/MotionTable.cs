using static Cellstep.Native;

namespace Cellstep;

/// <summary>How a motion would play. A clip of rate 0 lasts for ever.</summary>
/// <param name="Length">Seconds until MotionDone.</param>
/// <param name="CycleLength">Seconds for one loop of the clip that plays after that.</param>
/// <param name="Attacks">Its attack hooks, in order.</param>
public readonly record struct MotionTiming(float Length, float CycleLength, TimedAttack[] Attacks);

/// <summary>A checked, immutable motion table with its animations. It is of no world.</summary>
public sealed unsafe class MotionTable : IDisposable
{
    internal readonly MotionTableHandle Handle;

    internal MotionTable(MotionTableHandle handle) => Handle = handle;

    /// <summary>Checks a definition and prepares it for playing, on any thread.</summary>
    public MotionTable(MotionTableDef def)
    {
        using var pins = new Pins();
        NativeMotionTableDef native = def.ToNative(pins);
        Check(MotionTableBuild(&native, out Handle));
    }

    /// <summary>
    /// Builds a table from the bytes of its record. It asks for the record of each animation that
    /// its clips name, and leaves out the clips of one for which the answer is null.
    /// </summary>
    public static MotionTable FromRecords(byte[] table, Func<uint, byte[]?> readAnimation)
    {
        using var pins = new Pins();
        NativeRecord Pin(byte[] bytes) =>
            new() { Bytes = pins.Pin(bytes), ByteCount = (nuint)bytes.Length };
        NativeRecord record = Pin(table);
        uint[] ids = [];
        ids = ReadArray(record, ref ids, static (bytes, first, capacity, _, count) =>
            MotionTableAnimationIds(bytes, first, capacity, count)).ToArray();
        NativeRecord[] animations = [.. ids.Select(readAnimation).OfType<byte[]>().Select(Pin)];
        Check(MotionTableFromRecords(record, pins.Pin(animations), (nuint)animations.Length,
            out MotionTableHandle handle));
        return new(handle);
    }

    /// <summary>Gives it up. The worlds that have defined it keep it.</summary>
    public void Dispose() => Handle.Dispose();

    /// <summary>The id by which commands name it.</summary>
    public uint Id
    {
        get
        {
            uint id;
            Check(MotionTableId(Handle, &id));
            return id;
        }
    }

    /// <summary>
    /// How a motion would play if it were started in a style, from a substate that is held at speed
    /// one. For those two, 0 means the default. It throws if the table cannot start the motion.
    /// </summary>
    public MotionTiming Timing(uint motion, float speed = 1, uint style = 0, uint from = 0)
    {
        var timing = new NativeMotionTiming { Size = SizeOf<NativeMotionTiming>() };
        NativeMotionTiming* lengths = &timing;
        var attacks = new TimedAttack[4];
        attacks = ReadArray(Handle, ref attacks, (table, first, capacity, stride, count) =>
            MotionTableTiming(table, motion, speed, style, from, lengths, first, capacity, stride,
                count)).ToArray();
        return new(timing.Length, timing.CycleLength, attacks);
    }

    /// <summary>The mean speeds of a style's motions at speed 1; 0 for one that it lacks.</summary>
    public GaitDef Speeds(uint style = 0)
    {
        GaitDef speeds;
        Check(MotionTableSpeeds(Handle, style, &speeds));
        return speeds;
    }
}
