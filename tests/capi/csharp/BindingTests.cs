// usage: BindingTests SIZES_FILE "WHAT print_scene PRINTS" DAT_FOLDER "WHAT streaming PRINTS"
using System.Reflection;
using System.Runtime.CompilerServices;
using Cellstep;
using static Checks;

Action[] tests =
[
    StructsHaveTheSizesOfC,
    SceneEqualsCpp,
    ReadsAndQueriesAnswer,
    ErrorsThrow,
    SubmitStopsAtAFullLane,
    SnapshotsRestore,
    GeometryCanBeWithdrawn,
    FaultyGeometryThrows,
    .. new DataFilesTests(args[2], args[3]).All,
    .. new AnimationTests(args[2]).All,
    .. ShardTests.All,
    .. OperatingTests.All,
    .. BatchedQueryTests.All,
    .. ConcurrentWorldTests.All,
];
foreach (Action test in tests) test();
Console.WriteLine($"{tests.Length} C# tests ran, and {Failures} checks failed");
return Failures == 0 ? 0 : 1;

void StructsHaveTheSizesOfC()
{
    Assembly binding = typeof(World).Assembly;
    foreach (string[] words in File.ReadLines(args[0]).Select(line => line.Split()))
    {
        string name = words[0]["cellstep".Length..].Replace("_", "");
        Type type = binding.GetType($"Cellstep.Native{name}", false, ignoreCase: true)
            ?? binding.GetType($"Cellstep.{name}", true, ignoreCase: true)!;
        MethodInfo sizeOf = typeof(Unsafe).GetMethod("SizeOf")!.MakeGenericMethod(type);
        object? size = sizeOf.Invoke(null, null);
        Expect($"{size}" == words[1], $"{type} has {size} bytes, not {words[1]}");
    }
    Expect(binding.GetName().Version!.ToString(3) == Library.Version);
}

void SceneEqualsCpp()
{
    using World world = Scene.Make();
    int events = 0, changes = 0, sightings = 0;
    for (int tick = 0; tick < Scene.Ticks; ++tick)
    {
        world.Step();
        events += world.Events().Length;
        changes += world.Changes().Length;
        sightings += world.Sightings().Length;
    }
    string actual = $"{world.Hash()} {events} {changes} {sightings}";
    Expect(actual == args[1], $"the scene gives {actual} in C#, and {args[1]} in C++");
}

void ReadsAndQueriesAnswer()
{
    using World world = Scene.Make();
    world.Step();
    Expect(world.ObjectIds() is [1, 2, 3, 4] && world.Voyeurs(1) is [2] && world.Object(9) is null);
    Expect(world.Object(2) is { UserValue: 1UL << 40, MovingTo: true, Target: 1 });
    Expect(world.Object(4)!.Value.Flags.Has(Flag.Ethereal));
    Expect(world.Events()[0] is { Kind: EventKind.Spawned, As.Spawned.Kind: Kind.Player });
    Expect(world.Sightings()[0] is { Observer: 1, Object: 2, Entered: true });
    Expect(world.GapBetween(1, 2) is > 3.5f and < 4.5f);

    Position west = new(0xA9B40001, new(5, 10, 2)), east = new(0xA9B40001, new(20, 10, 2));
    Expect(west.OffsetTo(east).X == 15 && Math.Abs(Quat.Upright(90).Heading - 90) < 0.01);
    Expect(!world.LineOfSight(west, east));
    Expect(world.LineOfSight(west, east, new() { Ignore = [1, 2] }));
    var creatures = new Filter { Kinds = Kind.Creature };
    Expect(world.CastSphere(west, new(15, 0, 0), 0.1f, creatures).Object == 2);
    Span<Nearby> found = stackalloc Nearby[1];
    Expect(world.ObjectsWithin(east, 11, found) == 2 && found[0].Object == 2);
    Expect(world.ObjectsInCone(new(west.Cell, west.Origin, Quat.Upright(90)), 6, 30, found) == 1);
    Expect(world.GroundUnder(new(0xA9B40000, new(100, 100, 5))) is { Found: true, Height: 0 });
    Expect(world.TryMove(1, new() { Pose = Scene.At(20, 10) }) is { Arrived: false });
}

void ErrorsThrow()
{
    World world = Scene.Make();
    var error = Thrown<CellstepException>(() => world.Apply(new(1, new SetScale { Scale = -1 })));
    Expect(error?.Status == Status.InvalidArgument && error.Message.Contains("scale"));
    Expect(Thrown<CellstepException>(() => world.Apply(default)) is not null);
    Expect(world.Apply(new(3, CommandKind.Jump)).Refusal == Refusal.NoGait);
    world.Dispose();
    Expect(Thrown<ObjectDisposedException>(world.Step) is not null);

    var pool = new Pool(1);
    pool.Dispose();
    error = Thrown<CellstepException>(() => new World(new() { Pool = pool }).Dispose());
    Expect(error?.Status == Status.BadHandle);
}

void SubmitStopsAtAFullLane()
{
    using var world = new World(new() { Lanes = 2, LaneCapacity = 2 });
    var wake = new Command(1, CommandKind.Wake);
    Expect(world.SubmitAll([wake, wake, wake], lane: 0) == 2 && !world.Submit(wake, lane: 0));
    Expect(Task.Run(() => world.Submit(wake, lane: 1)).Result);
    world.Advance(0.05);
    Expect(world.Events() is [_, _, { As.CommandFailed.Code: Status.UnknownObject }]);
    world.SelectEvents(EnumSet<EventKind>.All - EventKind.CommandFailed);
    Expect(world.Submit(wake));
    world.Step();
    Expect(world.Events().IsEmpty);
}

void SnapshotsRestore()
{
    DirectoryInfo folder = Directory.CreateTempSubdirectory();
    string path = Path.Combine(folder.FullName, "wörld");
    using World world = Scene.Make();
    world.Record(path + ".log");
    world.Step();
    Expect(world.Info().Recording);
    world.StopRecording();
    world.Save(path);
    using World fromFile = World.Restore(path), fromMemory = World.Restore(world.Save());
    Expect(File.Exists(path));
    Expect(fromFile.Hash() == world.Hash() && fromMemory.Hash() == world.Hash());
    Expect(Thrown<CellstepException>(() => World.Restore([1, 2, 3]))?.Status == Status.BadFile);
    folder.Delete(recursive: true);
}

void GeometryCanBeWithdrawn()
{
    using World world = Scene.Make();
    world.WithdrawCell(0xA9B40100);
    Expect(!world.IsResident(0xA9B40100) && world.IsResident(0xA9B40001));
    world.WithdrawLandblock(0xA9B4);
    Expect(world.Object(1)?.Presence == Presence.Lost);
}

void FaultyGeometryThrows()
{
    var shape = new SharedShape(new(1, 1) { Spheres = [new(new(), 1)] });
    shape.Dispose();
    var def = new LandblockDef(0xA9B4, new()) { Statics = [new(shape, Scene.At(1, 1))] };
    Expect(Thrown<ObjectDisposedException>(() => new Landblock(def).Dispose()) is not null);
    def = new(0xA9B4) { Cells = [new(0xA9B40100, MeshDef.Empty with { Bsp = [new()] })] };
    Expect(Thrown<ArgumentException>(() => new Landblock(def).Dispose()) is not null);
}
