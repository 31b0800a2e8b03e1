using static Cellstep.Native;

namespace Cellstep;

// The reads and queries. Each waits for a change that is running, and keeps the next one out.
public sealed unsafe partial class ConcurrentWorld
{
    /// <inheritdoc cref="World.Stats"/>
    public TickStats Stats()
    {
        using var turn = new Reading(gate);
        return world.Stats();
    }

    /// <inheritdoc cref="World.Object"/>
    public ObjectState? Object(uint id)
    {
        using var turn = new Reading(gate);
        return world.Object(id);
    }

    /// <inheritdoc cref="World.MotionState"/>
    public MotionState? MotionState(uint id)
    {
        using var turn = new Reading(gate);
        return world.MotionState(id);
    }

    /// <inheritdoc cref="World.MoveState"/>
    public MoveState? MoveState(uint id)
    {
        using var turn = new Reading(gate);
        return world.MoveState(id);
    }

    /// <inheritdoc cref="World.Children"/>
    public uint[] Children(uint id)
    {
        using var turn = new Reading(gate);
        return world.Children(id);
    }

    /// <inheritdoc cref="World.KnownTo"/>
    public uint[] KnownTo(uint observer)
    {
        using var turn = new Reading(gate);
        return world.KnownTo(observer);
    }

    /// <inheritdoc cref="World.ObserversOf"/>
    public uint[] ObserversOf(uint id)
    {
        using var turn = new Reading(gate);
        return world.ObserversOf(id);
    }

    /// <inheritdoc cref="World.IsResident"/>
    public bool IsResident(uint cell)
    {
        using var turn = new Reading(gate);
        return world.IsResident(cell);
    }

    /// <inheritdoc cref="World.LineOfSight"/>
    public bool LineOfSight(Position from, Position to, Filter filter = default)
    {
        using var turn = new Reading(gate);
        return world.LineOfSight(from, to, filter);
    }

    /// <inheritdoc cref="World.CastSphere"/>
    public Cast CastSphere(Position from, Vec3 path, float radius, Filter filter = default)
    {
        using var turn = new Reading(gate);
        return world.CastSphere(from, path, radius, filter);
    }

    /// <inheritdoc cref="World.ObjectsWithin"/>
    public int ObjectsWithin(Position center, float radius, Span<Nearby> found,
        Filter filter = default)
    {
        using var turn = new Reading(gate);
        return world.ObjectsWithin(center, radius, found, filter);
    }

    /// <inheritdoc cref="World.ObjectsInCone"/>
    public int ObjectsInCone(Pose apex, float range, float angle, Span<Nearby> found,
        Filter filter = default)
    {
        using var turn = new Reading(gate);
        return world.ObjectsInCone(apex, range, angle, found, filter);
    }

    /// <inheritdoc cref="World.LineOfSightBatch"/>
    public void LineOfSightBatch(ReadOnlySpan<SightQuery> queries, Span<bool> clear,
        Filter filter = default)
    {
        using var turn = new Reading(gate);
        world.LineOfSightBatch(queries, clear, filter);
    }

    /// <inheritdoc cref="World.ObjectsWithinBatch"/>
    public int ObjectsWithinBatch(ReadOnlySpan<RadiusQuery> queries, Span<int> starts,
        Span<Nearby> found, Filter filter = default)
    {
        using var turn = new Reading(gate);
        return world.ObjectsWithinBatch(queries, starts, found, filter);
    }

    /// <inheritdoc cref="World.GroundUnder"/>
    public Ground GroundUnder(Position point)
    {
        using var turn = new Reading(gate);
        return world.GroundUnder(point);
    }

    /// <inheritdoc cref="World.Locate"/>
    public Position Locate(Position point)
    {
        using var turn = new Reading(gate);
        return world.Locate(point);
    }

    /// <summary>The distance between two bodies, if both exist; negative if they overlap.</summary>
    public float? GapBetween(uint a, uint b)
    {
        using var turn = new Reading(gate);
        float gap;
        return CheckFound(WorldGapBetween(world.Handle, a, b, &gap)) ? gap : null;
    }

    /// <summary>Whether both exist and overlap, or would if one were so much wider.</summary>
    public bool AreTouching(uint a, uint b, float margin = 0)
    {
        using var turn = new Reading(gate);
        bool touching;
        return CheckFound(WorldAreTouching(world.Handle, a, b, margin, &touching)) && touching;
    }

    /// <summary>What a client's move would report, if its object is in a cell.</summary>
    public ClientMoved? TryMove(uint id, ClientMove move)
    {
        using var turn = new Reading(gate);
        return world.Object(id)?.Presence == Presence.Resident ? world.TryMove(id, move) : null;
    }

    private readonly ref struct Reading
    {
        private readonly ReaderWriterLockSlim gate;

        public Reading(ReaderWriterLockSlim gate) => (this.gate = gate).EnterReadLock();

        public void Dispose() => gate.ExitReadLock();
    }
}
