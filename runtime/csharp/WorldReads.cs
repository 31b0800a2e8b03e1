using static Cellstep.Native;

namespace Cellstep;

public sealed unsafe partial class World
{
    private Event[] events = [];
    private Change[] changes = [];
    private Sighting[] sightings = [];

    /// <summary>The last tick's events, for the owner. The next call reuses the span.</summary>
    public ReadOnlySpan<Event> Events() => ReadAll(ref events, WorldEvents);

    /// <summary>The objects that it changed, likewise, if changes are tracked.</summary>
    public ReadOnlySpan<Change> Changes() => ReadAll(ref changes, WorldChanges);

    /// <summary>What entered and left each observer's view in it, likewise.</summary>
    public ReadOnlySpan<Sighting> Sightings() => ReadAll(ref sightings, WorldSightings);

    /// <summary>The ids of all objects, ascending.</summary>
    public uint[] ObjectIds()
    {
        var ids = new uint[Info().ObjectCount];
        return ReadAll(ref ids, static (world, first, capacity, _, count) =>
            WorldObjectIds(world, first, capacity, count)).ToArray();
    }

    /// <summary>The objects that watch this one, ascending.</summary>
    public uint[] Voyeurs(uint id) => ReadIds(id, WorldVoyeurs);

    /// <summary>The objects that are attached to this one, ascending.</summary>
    public uint[] Children(uint id) => ReadIds(id, WorldChildren);

    /// <summary>The objects that have entered an observer's view and not left, ascending.</summary>
    public uint[] KnownTo(uint observer) => ReadIds(observer, WorldKnownTo);

    /// <summary>The observers that know an object, ascending.</summary>
    public uint[] ObserversOf(uint id) => ReadIds(id, WorldObserversOf);

    /// <summary>An object's state, if it exists.</summary>
    public ObjectState? Object(uint id)
    {
        var state = new ObjectState { Size = SizeOf<ObjectState>() };
        return CheckFound(WorldObject(handle, id, &state)) ? state : null;
    }

    /// <summary>What an object is doing, if it is a creature or has a motion table.</summary>
    public MotionState? MotionState(uint id)
    {
        var state = new NativeMotionState { Size = SizeOf<NativeMotionState>() };
        nuint pending;
        Status status = WorldMotionState(handle, id, &state, null, 0, &pending);
        if (status is Status.UnknownObject or Status.InvalidArgument) return null;
        Check(status);
        HeldMotion[] actions = pending == 0 ? [] : new HeldMotion[pending];
        fixed (HeldMotion* first = actions)
        {
            if (pending > 0) Check(WorldMotionState(handle, id, &state, first, pending, &pending));
        }
        return new(state, actions);
    }

    /// <summary>The move or turn that an object is making, if any.</summary>
    public MoveState? MoveState(uint id)
    {
        var state = new MoveState { Size = SizeOf<MoveState>() };
        bool found = CheckFound(WorldMoveState(handle, id, &state));
        return found && state.Kind != MoveKind.None ? state : null;
    }

    /// <summary>The distance between two bodies; negative if they overlap.</summary>
    public float GapBetween(uint a, uint b)
    {
        float gap;
        Check(WorldGapBetween(handle, a, b, &gap));
        return gap;
    }

    /// <summary>Whether a cell's geometry is published.</summary>
    public bool IsResident(uint cell)
    {
        bool resident;
        Check(WorldIsResident(handle, cell, &resident));
        return resident;
    }

    /// <summary>Those of a landblock. This takes as long as copying its geometry.</summary>
    public RestrictionDef[] Restrictions(ushort id)
    {
        var found = new RestrictionDef[64];
        return ReadAll(ref found, (world, first, capacity, stride, count) =>
            WorldRestrictions(world, id, first, capacity, stride, count)).ToArray();
    }

    /// <summary>The clock, the number of objects and the world's health.</summary>
    public WorldInfo Info()
    {
        var info = new WorldInfo { Size = SizeOf<WorldInfo>() };
        Check(WorldGetInfo(handle, &info));
        return info;
    }

    /// <summary>A hash of everything that affects later ticks, but for queued commands.</summary>
    public ulong Hash()
    {
        ulong hash;
        Check(WorldHash(handle, &hash));
        return hash;
    }

    /// <summary>The native memory that the world holds.</summary>
    public long Bytes()
    {
        nuint bytes;
        Check(WorldBytes(handle, &bytes));
        return (long)bytes;
    }

    private delegate Status IdRead(WorldHandle world, uint id, uint* ids, nuint capacity,
        nuint* count);

    private uint[] ReadIds(uint id, IdRead read)
    {
        var ids = new uint[32];  // room for most lists spares a second call
        return ReadAll(ref ids, (world, first, capacity, _, count) =>
            read(world, id, first, capacity, count)).ToArray();
    }

    private ReadOnlySpan<T> ReadAll<T>(ref T[] buffer, ArrayRead<WorldHandle, T> read)
        where T : unmanaged => ReadArray(handle, ref buffer, read);
}
