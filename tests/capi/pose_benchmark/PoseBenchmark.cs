// Times ConcurrentWorld.TryGetPose on ids in a random order. It prints the best of 300 rounds.
using System.Diagnostics;
using Cellstep;

foreach (int count in new[] { 2_000, 100_000 })
{
    using var world = new ConcurrentWorld(new() { Threads = 1 });
    uint shape = world.Exclusively(w => w.DefineShape(new(Radius: 0.5f, Height: 1)));
    uint[] ids = [.. Enumerable.Range(0, count).Select(i => 0x80000000 + (uint)i)];
    foreach (uint id in ids)
    {
        var pose = new Pose(0xA9B40000, new(id % 190, id / 190 % 190, 0));
        world.Apply(new(id, new Spawn { Def = { Shape = shape, Pose = pose } }));
    }
    new Random(1).Shuffle(ids);

    double best = Enumerable.Range(0, 300).Min(_ => NanosecondsPerRead(world, ids));
    Console.WriteLine($"{count} objects: {best:F1} ns for a pose");
}

static double NanosecondsPerRead(ConcurrentWorld world, uint[] ids)
{
    int passes = 100_000 / ids.Length;
    float sum = 0;
    long start = Stopwatch.GetTimestamp();
    for (int pass = 0; pass < passes; ++pass)
    {
        foreach (uint id in ids)
        {
            if (!world.TryGetPose(id, out Pose pose)) throw new KeyNotFoundException($"{id}");
            sum += pose.Origin.X + pose.Rotation.Z;
        }
    }
    TimeSpan elapsed = Stopwatch.GetElapsedTime(start);
    GC.KeepAlive(sum);
    return elapsed.TotalNanoseconds / (passes * ids.Length);
}
