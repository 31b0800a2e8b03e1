using System.Runtime.InteropServices;
using static Cellstep.Native;

namespace Cellstep;

/// <summary>
/// A world that any thread may call at any time. <see cref="TryGetPose"/> and <see cref="Submit"/>
/// take no lock. Queries run side by side, and changes wait their turn. An id that has gone gives
/// null, false or an empty array; a malformed argument still throws.
/// </summary>
public sealed unsafe partial class ConcurrentWorld : IDisposable
{
    private readonly World world;
    private readonly ReaderWriterLockSlim gate = new();
    private readonly PoseMirror poses = new();
    private readonly HashSet<uint> appliedTo = [];
    private readonly List<Event> events = [];
    private readonly List<Change> changes = [];
    private readonly List<Sighting> sightings = [];

    /// <summary>An empty world. It always tracks changes, and raises Despawned.</summary>
    public ConcurrentWorld(WorldDef? def = null) : this(def ?? new(), made => new(made)) { }

    private ConcurrentWorld(WorldDef def, Func<WorldDef, World> make)
    {
        world = make(def with { TrackChanges = true });
        world.SelectEvents(def.Events + EventKind.Despawned);
        foreach (uint id in world.ObjectIds()) Refresh(id);
    }

    /// <summary>The world of a snapshot file, with the events that the def selects.</summary>
    public static ConcurrentWorld Restore(string path, WorldDef? def = null) =>
        new(def ?? new(), made => World.Restore(path, made));

    /// <summary>Destroys the world, once the calls that are using it have returned.</summary>
    public void Dispose() => world.Dispose();

    /// <summary>The last tick's events. Any thread may read them until the next begins.</summary>
    public ReadOnlySpan<Event> Events() => CollectionsMarshal.AsSpan(events);

    /// <summary>The objects that it changed, likewise.</summary>
    public ReadOnlySpan<Change> Changes() => CollectionsMarshal.AsSpan(changes);

    /// <summary>What entered and left each observer's view in it, likewise.</summary>
    public ReadOnlySpan<Sighting> Sightings() => CollectionsMarshal.AsSpan(sightings);

    /// <summary>An object's pose after the last tick, or after a later Apply to it.</summary>
    public bool TryGetPose(uint id, out Pose pose) => poses.TryGet(id, out pose);

    /// <summary>Queues a command for the next tick, unless the lane is full.</summary>
    public bool Submit(in Command command, uint? lane = null) => world.Submit(command, lane);

    /// <summary>Writes what the flight recorder holds, without taking the lock.</summary>
    public void WriteFlightRecording(string path) => world.WriteFlightRecording(path);

    /// <summary>Carries out a command now, ahead of any that are queued.</summary>
    /// <returns>Null if its object, or the parent that it names, does not exist.</returns>
    public Outcome? Apply(Command command)
    {
        using var turn = new Writing(gate);
        var outcome = new Outcome { Size = SizeOf<Outcome>() };
        if (!CheckFound(WorldApply(world.Handle, &command, &outcome))) return null;
        Refresh(command.Object);
        appliedTo.Add(command.Object);
        return outcome;
    }

    /// <summary>Runs one tick.</summary>
    public void Step()
    {
        using var turn = new Writing(gate);
        world.Step();
        CopyResults();
    }

    /// <summary>Runs one tick of so many seconds, cut into steps by retail's clock.</summary>
    public void Advance(double elapsed)
    {
        using var turn = new Writing(gate);
        world.Advance(elapsed);
        CopyResults();
    }

    /// <summary>
    /// Lends the world to one thread, to publish, define, stream or save. The borrower must not
    /// keep it, step it, deselect Despawned, or make a call here that takes the lock. What it does
    /// reaches the poses with the next tick.
    /// </summary>
    public T Exclusively<T>(Func<World, T> use)
    {
        using var turn = new Writing(gate);
        return use(world);
    }

    /// <summary>The same, without a result.</summary>
    public void Exclusively(Action<World> use)
    {
        using var turn = new Writing(gate);
        use(world);
    }

    private void CopyResults()
    {
        Replace(events, world.Events());
        Replace(changes, world.Changes());
        Replace(sightings, world.Sightings());
        foreach (ref readonly Change change in Changes()) poses.Set(change.Object, change.Pose);
        foreach (ref readonly Event e in Events())
        {
            if (e.Kind == EventKind.Despawned) Refresh(e.Object);  // the id may be in use again
        }
        // An object that was moved by Apply, and then back again, is not among the changes.
        foreach (uint id in appliedTo) Refresh(id);
        appliedTo.Clear();
    }

    private void Refresh(uint id)
    {
        if (world.Object(id) is { } state) poses.Set(id, state.Pose);
        else poses.Remove(id);
    }

    private static void Replace<T>(List<T> list, ReadOnlySpan<T> items)
    {
        list.Clear();
        list.AddRange(items);
    }

    private readonly ref struct Writing
    {
        private readonly ReaderWriterLockSlim gate;

        public Writing(ReaderWriterLockSlim gate) => (this.gate = gate).EnterWriteLock();

        public void Dispose() => gate.ExitWriteLock();
    }
}
