using Cellstep;

internal sealed record Shapes(uint Body, uint Arrow);

/// <summary>
/// The game in one group of landblocks, here of one: a player who shoots at the monsters that chase
/// it. Groups share only the world, and take no lock of their own.
/// </summary>
internal sealed class LandblockGroup
{
    private readonly ConcurrentWorld world;
    private readonly Shapes shapes;
    private readonly uint cell;
    private readonly uint player;
    private readonly HashSet<uint> monsters = [];
    private uint lastId;

    public LandblockGroup(ConcurrentWorld world, ushort landblock, Shapes shapes)
    {
        (this.world, this.shapes) = (world, shapes);
        cell = lastId = (uint)landblock << 16;  // an id begins with its landblock, as a cell does
        using var flat = new Landblock(new(landblock, new TerrainDef()));
        world.Exclusively(w => w.Publish(flat));
        var def = new ObjectDef { Shape = shapes.Body, Kind = Kind.Player };
        player = Enter(new() { Def = def with { Pose = new(cell, new(84, 84, 0)) } })!.Value;
    }

    public int Arrivals { get; private set; }
    public int Kills { get; private set; }

    public void Tick(int tick)
    {
        foreach (ref readonly Event e in world.Events())
        {
            if (e.Object >> 16 == cell >> 16) React(e);
        }
        PlayClient(tick);
        if (tick % 30 == 0) SpawnMonster(angle: tick);
        if (tick % 90 == 89) Shoot();
    }

    /// <summary>Stands for a client that strolls east, and says so five times a second.</summary>
    private void PlayClient(int tick)
    {
        if (tick % 6 != 0 || !world.TryGetPose(player, out Pose pose)) return;
        pose.Origin.X += 0.2f;
        world.Submit(new(player, new ClientMove { Pose = pose, MaxSpeed = 8, MaxRise = 3 }));
    }

    private void SpawnMonster(float angle)
    {
        var pose = new Pose(cell, new(84 + 15 * MathF.Cos(angle), 84 + 15 * MathF.Sin(angle), 0));
        if (Enter(new() { Def = { Shape = shapes.Body, Pose = pose } }) is not { } monster) return;
        monsters.Add(monster);
        world.Submit(new(monster, new MoveToObject { Target = player }));
    }

    private void Shoot()
    {
        if (!world.TryGetPose(player, out Pose from)) return;
        from.Origin.Z += 0.5f;
        Span<Nearby> near = stackalloc Nearby[1];
        var creatures = new Filter { Kinds = Kind.Creature };
        if (world.ObjectsWithin(from.Position, 20, near, creatures) == 0) return;
        if (!world.TryGetPose(near[0].Object, out Pose to)) return;

        Vec3 way = from.Position.OffsetTo(to.Position);
        float perMetre = 30 / MathF.Sqrt(way.X * way.X + way.Y * way.Y);
        var def = new ObjectDef { Shape = shapes.Arrow, Kind = Kind.Missile };
        uint? arrow = Enter(new()
        {
            Def = def with { Pose = from, Without = Flag.Gravity },
            Flags = PlacementFlag.Placement,  // an arrow does not slide
            Velocity = new(way.X * perMetre, way.Y * perMetre, 0),
            MissileTarget = near[0].Object,
        });
        if (arrow is { } id) world.Submit(new(id, new SetLifetime { Seconds = 1 }));
    }

    private void React(in Event e)
    {
        if (e is { Kind: EventKind.MoveDone, As.MoveDone.Result: MoveResult.Ok }) ++Arrivals;
        if (e.Kind != EventKind.CollisionBegan) return;
        if (world.Object(e.Object)?.Kind != Kind.Missile) return;
        if (!monsters.Remove(e.As.CollisionBegan.Other)) return;
        world.Apply(new(e.As.CollisionBegan.Other, CommandKind.Despawn));
        ++Kills;
    }

    /// <summary>ACE's enter_world: the caller learns at once whether there was room.</summary>
    private uint? Enter(in Spawn spawn)
    {
        uint id = ++lastId;
        Outcome? outcome = world.Apply(new(id, spawn));
        if (outcome?.Placement.Error == PlacementError.Ok) return id;
        world.Apply(new(id, CommandKind.Despawn));
        return null;
    }
}
