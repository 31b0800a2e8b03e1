using Cellstep;

/// <summary>The scene of ../scene.hpp.</summary>
internal static class Scene
{
    public const int Ticks = 60;

    public static World Make()
    {
        Vec3[] corners = [new(0, 0, 0), new(9, 0, 0), new(0, 9, 0), new(0, 0, 9)];
        var tent = new MeshDef(corners, [[1, 2, 3]]);
        var room = new CellDef(0xA9B40100, tent with { Polygons = [[0, 1, 2]] })
        {
            Portals = [new([3, 2, 1], 0xA9B4FFFF)],
            SeenOutside = true,
            Origin = new(180, 180, 0),
            Rotation = Quat.Upright(90),
            Visible = [0xA9B40100],
        };
        var terrain = new TerrainDef { Heights = { [10] = 2 }, Wet = { [80] = true } };
        using var land = new Landblock(new(0xA9B4, terrain)
        {
            Cells = [room],
            Buildings = [new(0xA9B40040, tent, [0xA9B40100])],
        });

        using var pool = new Pool(3);
        var world = new World(new() { TickRate = 20, Seed = 7, Pool = pool, TrackChanges = true });
        world.Publish(land);
        var ground = new Plane { Normal = new(0, 0, 1), D = -1 };
        MeshDef solidTent = tent with { Bsp = [new() { Plane = ground, Back = BspNode.Solid }] };
        using (Landblock village = MakeVillage(solidTent)) world.Publish(village);
        uint body = world.DefineShape(new(0.5f, 2)
        {
            StepUp = 0.25f,
            StepDown = 1,
            Spheres = [new(new(0, 0, 0.5f), 0.5f)],
            Cylinders = [new() { Radius = 0.5f, Height = 2 }],
            FreeHeading = false,
            Gait = new() { Run = 5 },
        });
        uint rock = world.DefineShape(new(9, 9) { Mesh = solidTent });
        var far = new Pose(0xA9B40000, new(60, 60, 0));
        var eagerly = new MoveOptions { FinalHeading = 45, Sticky = true, CanCharge = true };
        world.ApplyAll([
            new(1, new Spawn { Def = { Shape = body, Pose = At(10, 10), Kind = Kind.Player } }),
            new(2, new Spawn { Def = { Shape = body, Pose = At(15, 10), UserValue = 1UL << 40 } }),
            new(3, new Spawn { Def = { Shape = rock, Pose = far, Kind = Kind.Scenery } }),
            new(4, new Spawn { Def = { Shape = body, Pose = At(5, 20), With = Flag.Ethereal } }),
            new(1, new Observe { Range = 30 }),
            new(1, new HoldMotions { Forward = Motion.Forward, Turn = Motion.TurnLeft }),
            new(2, new MoveToObject { Target = 1, Options = eagerly }),
            new(4, new SetPosition
            {
                Pose = At(5, 20),
                Flags = PlacementFlag.RandomScatter,
                Scatter = { XRadius = 2, YRadius = 3, Count = 4 },
            }),
            new(4, new SetLifetime { Seconds = 2 }),
        ]);
        return world;
    }

    public static Pose At(float x, float y) => new(0xA9B40001, new(x, y, 1));

    private static Landblock MakeVillage(MeshDef tent)
    {
        using var hut = new SharedShape(new(9, 9) { Mesh = tent });
        using var room = new RoomShape(new(tent)
        {
            Volume = [new() { Normal = new(0, 0, 1) }, new() { Normal = new(1, 0, 0) }],
        });
        PortalDef hatch = new([0, 1, 2], 0xA9B5FFFF);
        var turned = new BuildingDef(0xA9B50002, MeshDef.Empty, [])
        {
            Shape = hut,
            Origin = new(9, 36, 0),
            Rotation = Quat.Upright(90),
        };
        return new(new(0xA9B5, new TerrainDef())
        {
            Cells = [new(0xA9B50100, MeshDef.Empty) { Portals = [hatch], Shape = room }],
            Buildings = [new(0xA9B50001, tent, []), turned],
            Statics = [new(hut, new(0xA9B50000, new(99, 77, 1)), Scale: 2)],
            Restrictions = [new() { Cell = 0xA9B50002, Object = 0x7000 }],
        });
    }
}
