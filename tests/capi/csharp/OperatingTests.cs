using Cellstep;
using static Checks;

/// <summary>Statistics, timings and the flight recorder.</summary>
internal static class OperatingTests
{
    public static Action[] All => [StatsAndTimingsAnswer, TheFlightRecorderWritesFromAnotherThread];

    private static void StatsAndTimingsAnswer()
    {
        using World world = Scene.Make(), profiled = new(new() { Profile = true });
        world.Step();
        profiled.Step();
        Expect(world.Stats() is { Swept: > 0, SweepMs: > 0, ThreadsUsed: > 0, PathM: > 0 });
        Expect(world.Bytes() > 0 && world.Timings().IsEmpty);
        Timing last = profiled.Timings()[^1];
        Expect(last is { Phase: Phase.Publish, Fork: 0 });
        Expect(Math.Abs((last.EndNs - last.BeginNs) / 1e6 - profiled.Stats().PublishMs) < 1e-9);
    }

    private static void TheFlightRecorderWritesFromAnotherThread()
    {
        using World world = Scene.Make();
        string path = Path.GetTempFileName();
        Expect(Thrown<CellstepException>(() => world.WriteFlightRecording(path)) is not null);
        Expect(Thrown<CellstepException>(
            () => world.StartFlightRecorder(new() { MaxBytes = 1 })) is not null);
        world.StartFlightRecorder(new() { Seconds = 1 });
        world.RecordShapeNames(["body"]);
        Task writing = Task.Run(() => world.WriteFlightRecording(path));
        for (int tick = 0; tick < 200; tick++) world.Step();
        writing.Wait();
        Expect(world.FlightRecorderInfo() is { Running: true, Ticks: >= 20 and < 40, Bytes: > 0 });
        Expect(File.ReadAllBytes(path).AsSpan().StartsWith("CELLRECD"u8));
        File.Delete(path);
        world.StopFlightRecorder();
        Expect(!world.FlightRecorderInfo().Running);
    }
}
