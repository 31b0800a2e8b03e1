using static Cellstep.Native;

namespace Cellstep;

/// <summary>Which objects a query considers. The default lets everything through.</summary>
public readonly ref struct Filter
{
    /// <summary>The kinds that count; null for all.</summary>
    public EnumSet<Kind>? Kinds { get; init; }
    /// <summary>Objects that do not.</summary>
    public ReadOnlySpan<uint> Ignore { get; init; }
    /// <summary>A radius or a cone also finds what is out of sight.</summary>
    public bool ThroughWalls { get; init; }

    internal unsafe NativeFilter ToNative(uint* pinnedIgnore) => new()
    {
        Size = SizeOf<NativeFilter>(),
        Kinds = Kinds ?? EnumSet<Kind>.All,
        Ignore = pinnedIgnore,
        IgnoreCount = (nuint)Ignore.Length,
        ThroughWalls = ThroughWalls,
    };
}

public sealed unsafe partial class World
{
    /// <summary>Whether a line joins two points, past terrain, walls and solid objects.</summary>
    public bool LineOfSight(Position from, Position to, Filter filter = default)
    {
        bool clear;
        fixed (uint* ignore = filter.Ignore)
        {
            NativeFilter native = filter.ToNative(ignore);
            Check(WorldLineOfSight(handle, from, to, &native, &clear));
        }
        return clear;
    }

    /// <summary>Carries a sphere along a path to the first thing that it meets.</summary>
    public Cast CastSphere(Position from, Vec3 path, float radius, Filter filter = default)
    {
        var cast = new Cast { Size = SizeOf<Cast>() };
        fixed (uint* ignore = filter.Ignore)
        {
            NativeFilter native = filter.ToNative(ignore);
            Check(WorldCastSphere(handle, from, path, radius, &native, &cast));
        }
        return cast;
    }

    /// <summary>Finds the objects near a point and not behind a wall, nearest first.</summary>
    /// <returns>How many there are, which may be more than the span took.</returns>
    public int ObjectsWithin(Position center, float radius, Span<Nearby> found,
        Filter filter = default)
    {
        nuint count;
        fixed (uint* ignore = filter.Ignore)
        fixed (Nearby* first = found)
        {
            NativeFilter native = filter.ToNative(ignore);
            Check(WorldObjectsWithin(handle, center, radius, &native, first, (nuint)found.Length,
                SizeOf<Nearby>(), &count));
        }
        return (int)count;
    }

    /// <summary>Finds those of them in a wedge, so many degrees wide, about a heading.</summary>
    /// <returns>How many there are, which may be more than the span took.</returns>
    public int ObjectsInCone(Pose apex, float range, float angle, Span<Nearby> found,
        Filter filter = default)
    {
        nuint count;
        fixed (uint* ignore = filter.Ignore)
        fixed (Nearby* first = found)
        {
            NativeFilter native = filter.ToNative(ignore);
            Check(WorldObjectsInCone(handle, apex, range, angle, &native, first,
                (nuint)found.Length, SizeOf<Nearby>(), &count));
        }
        return (int)count;
    }

    /// <summary>The first floor or terrain below a point.</summary>
    public Ground GroundUnder(Position point)
    {
        var ground = new Ground { Size = SizeOf<Ground>() };
        Check(WorldGroundUnder(handle, point, &ground));
        return ground;
    }

    /// <summary>A point in the cell that holds it; cell 0 if no published one does.</summary>
    public Position Locate(Position point)
    {
        Position located;
        Check(WorldLocate(handle, point, &located));
        return located;
    }

    /// <summary>Whether two objects overlap, or would if one were so many metres wider.</summary>
    public bool AreTouching(uint a, uint b, float margin = 0)
    {
        bool touching;
        Check(WorldAreTouching(handle, a, b, margin, &touching));
        return touching;
    }

    /// <summary>What applying a client's move would report, without making it.</summary>
    public ClientMoved TryMove(uint id, ClientMove move)
    {
        var command = new Command(id, move);
        var outcome = new Outcome { Size = SizeOf<Outcome>() };
        Check(WorldTryMove(handle, &command, &outcome));
        return outcome.ClientMove;
    }
}
