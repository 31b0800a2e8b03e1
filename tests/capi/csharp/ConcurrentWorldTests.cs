using Cellstep;
using static Checks;

internal static class ConcurrentWorldTests
{
    public static Action[] All =>
        [AnIdThatHasGoneDoesNotThrow, PosesFollowTheWorld, ManyThreadsCallWhileItSteps];

    private static ConcurrentWorld Make()
    {
        var world = new ConcurrentWorld(new() { Rules = Rules.Shard, Events = [], Threads = 2 });
        using var flat = new Landblock(new(0xA9B4, new TerrainDef()));
        world.Exclusively(w => w.Publish(flat));
        var ball = new Sphere(new(0, 0, 0.5f), 0.5f);
        world.Exclusively(w => w.DefineShape(new(0.5f, 1) { StepDown = 1, Spheres = [ball] }));
        return world;
    }

    private static Command SpawnAt(uint id, float x, float y) =>
        new(id, new Spawn { Def = { Pose = Scene.At(x, y) } });

    private static void ExpectAnExactMirror(ConcurrentWorld world, uint lastId)
    {
        for (uint id = 1; id <= lastId; ++id)
        {
            Pose? mirrored = world.TryGetPose(id, out Pose pose) ? pose : null;
            Expect(mirrored.Equals(world.Object(id)?.Pose), $"the mirror has the pose of {id}");
        }
    }

    private static void AnIdThatHasGoneDoesNotThrow()
    {
        using ConcurrentWorld world = Make();
        world.Apply(SpawnAt(1, 10, 10));
        Expect(world.Apply(new(9, CommandKind.Wake)) is null && !world.TryGetPose(9, out _));
        Expect(world.Apply(new(2, new Spawn { Parent = 9 })) is null);
        Expect(world.Object(9) is null && world.MotionState(9) is null);
        Expect(world.MoveState(9) is null && world.TryMove(9, new()) is null);
        Expect(world.GapBetween(1, 9) is null && !world.AreTouching(9, 1));
        Expect(world.Children(9) is [] && world.KnownTo(9) is [] && world.ObserversOf(9) is []);
        var error = Thrown<CellstepException>(() => world.Apply(SpawnAt(1, 20, 20)));
        Expect(error?.Status == Status.DuplicateId);
        world.Step();  // the lock was released
    }

    private static void PosesFollowTheWorld()
    {
        using ConcurrentWorld world = Make();
        for (uint id = 1; id <= 5; ++id) world.Apply(SpawnAt(id, 4 * id, 10));
        ExpectAnExactMirror(world, 7);
        for (int tick = 0; tick < 5; ++tick) world.Step();

        world.TryGetPose(1, out Pose home);
        world.Apply(new(1, new SetPosition { Pose = Scene.At(4, 20) }));
        world.Submit(new(1, new SetPosition { Pose = home }));
        world.Submit(new(2, CommandKind.Despawn));
        world.Submit(SpawnAt(2, 8, 20));
        world.Submit(new(3, new SetLifetime { Seconds = 0.1f }));
        world.Submit(new(4, new MoveToObject { Target = 1 }));
        world.Submit(new(6, new Spawn { Def = { Kind = Kind.Item }, Parent = 4 }));
        world.Exclusively(w => w.ApplyAll([SpawnAt(7, 2, 2), new(5, CommandKind.Despawn)]));
        for (int tick = 0; tick < 40; ++tick)
        {
            world.Advance(1 / 30.0);
            ExpectAnExactMirror(world, 7);
        }
        Expect(!world.TryGetPose(3, out _));

        string path = Path.GetTempFileName();
        world.Exclusively(w => w.Save(path));
        using ConcurrentWorld restored = ConcurrentWorld.Restore(path);
        File.Delete(path);
        ExpectAnExactMirror(restored, 7);
    }

    private static void ManyThreadsCallWhileItSteps()
    {
        const uint threads = 4, idsEach = 8, beacon = threads * idsEach + 1;
        using ConcurrentWorld world = Make();
        var item = new ObjectDef { Kind = Kind.Corpse, With = Flag.Frozen, Pose = Beacon(100) };
        world.Apply(new(beacon, new Spawn { Def = item }));

        // The beacon is always at one of two poses, so a mixture of them is a torn read.
        static Pose Beacon(float at) => new(0xA9B40000, new(at, at, at), Quat.Upright(at));
        void Play(uint thread)
        {
            var random = new Random((int)thread);
            Span<Nearby> found = stackalloc Nearby[4];
            for (int round = 0; round < 1500; ++round)
            {
                uint own = 1 + thread * idsEach + (uint)random.Next((int)idsEach);
                uint other = (uint)random.Next(1, (int)beacon);
                if (world.Apply(new(own, CommandKind.Despawn)) is null)
                {
                    Expect(world.Apply(SpawnAt(own, 2 * own, 10)) is { HasPlacement: true });
                    Expect(world.TryGetPose(own, out _));
                }
                world.Submit(new(other, new MoveToObject { Target = own }));
                world.Apply(new(beacon, new SetPosition { Pose = Beacon(100 + round % 2 * 50) }));
                world.GapBetween(own, other);
                world.AreTouching(own, other);
                world.ObserversOf(other);
                world.TryMove(other, new() { Pose = Scene.At(5, 12) });
                world.ObjectsWithin(Scene.At(10, 10).Position, 20, found);
            }
        }

        Task Run(Action action) => Task.Factory.StartNew(action, TaskCreationOptions.LongRunning);
        Task players = Task.WhenAll(
            Enumerable.Range(0, (int)threads).Select(thread => Run(() => Play((uint)thread))));
        Task reader = Run(() =>
        {
            while (!players.IsCompleted)
            {
                Expect(world.TryGetPose(beacon, out Pose pose) && pose.Origin.X == pose.Origin.Y
                    && Math.Abs(pose.Rotation.Heading - pose.Origin.X) < 1);
            }
        });
        while (!players.IsCompleted)
        {
            world.Step();
            Thread.Yield();
        }
        Task.WaitAll(players, reader);
        world.Step();
        ExpectAnExactMirror(world, beacon);
    }
}
