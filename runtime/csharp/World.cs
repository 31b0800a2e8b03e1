using static Cellstep.Native;

namespace Cellstep;

/// <summary>
/// Geometry, objects and a clock. One thread at a time owns a world. Any thread may submit at any
/// time, and many may query between ticks. A failure throws <see cref="CellstepException"/>.
/// <see cref="ConcurrentWorld"/> is for a host whose threads cannot keep to that.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    private readonly WorldHandle handle;

    internal WorldHandle Handle => handle;

    private delegate Status Maker(NativeWorldDef* def, out WorldHandle handle);

    /// <summary>An empty world, whose clock reads 100 s.</summary>
    public World(WorldDef? def = null) : this(def, WorldCreate) { }

    private World(WorldDef? def, Maker make)
    {
        NativeWorldDef native = (def ?? new()).ToNative();
        Check(make(&native, out handle));
        GC.KeepAlive(def);
    }

    /// <summary>Destroys the world, once the calls that are using it have returned.</summary>
    public void Dispose() => handle.Dispose();

    /// <summary>Adds a landblock's geometry, in place of any with the same ids.</summary>
    public void Publish(Landblock landblock) => Check(WorldPublish(handle, landblock.Handle));

    /// <summary>Removes all of a landblock's geometry. The objects in it become lost.</summary>
    public void WithdrawLandblock(ushort id) => Check(WorldWithdrawLandblock(handle, id));

    /// <summary>Removes one indoor cell. The objects in it become lost.</summary>
    public void WithdrawCell(uint id) => Check(WorldWithdrawCell(handle, id));

    /// <summary>Checks a shape, keeps it for the life of the world, and gives its id.</summary>
    public uint DefineShape(ShapeDef def)
    {
        using var pins = new Pins();
        NativeShapeDef native = def.ToNative(pins);
        uint shape;
        Check(WorldDefineShape(handle, &native, &shape));
        return shape;
    }

    /// <summary>Keeps a table for the life of the world, under its id.</summary>
    public void DefineMotionTable(MotionTable table) =>
        Check(WorldDefineMotionTable(handle, table.Handle));

    /// <summary>Carries out a command now. Its events come with those of the next step.</summary>
    public Outcome Apply(Command command)
    {
        var outcome = new Outcome { Size = SizeOf<Outcome>() };
        Check(WorldApply(handle, &command, &outcome));
        return outcome;
    }

    /// <summary>Carries out commands in order. A faulty one raises CommandFailed.</summary>
    public void ApplyAll(ReadOnlySpan<Command> commands)
    {
        fixed (Command* first = commands)
        {
            Check(WorldApplyAll(handle, first, (nuint)commands.Length, SizeOf<Command>()));
        }
    }

    /// <summary>
    /// Queues commands for the next step without blocking, by default on this thread's own lane.
    /// </summary>
    /// <returns>How many were queued before the lane was full.</returns>
    public int SubmitAll(ReadOnlySpan<Command> commands, uint? lane = null)
    {
        nuint queued;
        fixed (Command* first = commands)
        {
            Status status = WorldSubmit(handle, lane ?? uint.MaxValue, first,
                (nuint)commands.Length, SizeOf<Command>(), &queued);
            if (status != Status.Full) Check(status);
        }
        return (int)queued;
    }

    /// <summary>Queues one command, unless the lane is full.</summary>
    public bool Submit(in Command command, uint? lane = null) =>
        SubmitAll(new(in command), lane) == 1;

    /// <summary>Runs one tick.</summary>
    public void Step() => Check(WorldStep(handle));

    /// <summary>Runs one tick of so many seconds, cut into steps by retail's clock.</summary>
    public void Advance(double elapsed) => Check(WorldAdvance(handle, elapsed));

    /// <summary>Chooses the kinds of event to raise from now on.</summary>
    public void SelectEvents(EnumSet<EventKind> kinds) => Check(WorldSelectEvents(handle, kinds));

    /// <summary>Writes a snapshot. A file is replaced whole, or not at all.</summary>
    public void Save(string path) => Check(WorldSave(handle, path));

    /// <summary>Makes a snapshot in memory.</summary>
    public byte[] Save()
    {
        // Room for the whole world spares a second save.
        byte[] buffer = GC.AllocateUninitializedArray<byte>((int)Math.Min(Bytes(), 1 << 28));
        return ReadAll(ref buffer, static (world, bytes, capacity, _, count) =>
            WorldSaveBytes(world, bytes, capacity, count)).ToArray();
    }

    /// <summary>The world of a snapshot file, with its saved tick rate, rules and events.</summary>
    public static World Restore(string path, WorldDef? def = null) =>
        new(def, (NativeWorldDef* native, out WorldHandle made) =>
            WorldRestore(path, native, out made));

    /// <summary>The same, from memory.</summary>
    public static World Restore(ReadOnlySpan<byte> snapshot, WorldDef? def = null)
    {
        fixed (byte* pinned = snapshot)
        {
            byte* bytes = pinned;
            var count = (nuint)snapshot.Length;
            return new(def, (NativeWorldDef* native, out WorldHandle made) =>
                WorldRestoreBytes(bytes, count, native, out made));
        }
    }

    /// <summary>Starts to write the world, and all that changes it, to a file.</summary>
    public void Record(string path) => Check(WorldRecord(handle, path));

    /// <summary>Ends the recording, if any, and reports a write that failed.</summary>
    public void StopRecording() => Check(WorldStopRecording(handle));
}
