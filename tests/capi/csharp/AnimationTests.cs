using Cellstep;
using static Checks;

/// <summary>Motion tables and animated objects. The sample records are beside the files.</summary>
internal sealed class AnimationTests(string dataFolder) : IRecordSource
{
    private const uint SampleTable = 0x09000201;

    public Action[] All =>
    [
        ATableFromRecordsTimesItsMotions,
        ACreatureStrikesOnItsHook,
        ADoorFromADefinitionOpens,
        DataFilesAnswer,
    ];

    public byte[]? Read(DataFile file, uint id)
    {
        string path = Path.Combine(dataFolder, "../motion-records", $"{id:X8}.bin");
        return File.Exists(path) ? File.ReadAllBytes(path) : null;
    }

    public uint[] List(DataFile file, uint first, uint last) => [];

    private byte[]? Record(uint id) => Read(DataFile.Portal, id);

    private static bool Near(float a, float b) => Math.Abs(a - b) < 1e-5;

    private void ATableFromRecordsTimesItsMotions()
    {
        byte[] record = Record(SampleTable)!;
        using var table = MotionTable.FromRecords(record, Record);
        MotionTiming slash = table.Timing(Motions.SlashHigh, speed: 2);
        Expect(table.Id == SampleTable && Near(slash.Length, 0.2f));
        Expect(slash.Attacks is [{ Cone.Radius: 1.5f } attack] && Near(attack.Time, 0.1f));
        Expect(Near(table.Speeds().Run, 4));
        Expect(Thrown<CellstepException>(() => table.Timing(Motions.Wave)) is not null);

        using var lame = MotionTable.FromRecords(record,
            id => id == 0x03000202 ? null : Record(id));
        Expect(lame.Speeds().Walk == 0);
        var error = Thrown<CellstepException>(() => MotionTable.FromRecords(record[..^1], Record));
        Expect(error?.Status == Status.BadFile && error.Message.Contains("0x09000201"));
    }

    private void ACreatureStrikesOnItsHook()
    {
        using World world = Scene.Make();
        using var files = DataFiles.FromRecords(this);
        var pose = new Pose(0xA9B40000, new(100, 100, 0));  // an action needs the ground

        using MotionTable table = files.MotionTable(0x09000201);
        world.DefineMotionTable(table);
        world.Apply(new(9, new Spawn { Def = { Pose = pose }, MotionTable = table.Id }));
        world.Apply(new(9, new DoMotion { Motion = Motions.SlashHigh }));
        float firstBlow = table.Timing(Motions.SlashHigh).Attacks[0].Time;

        Expect(world.MotionState(9) is { Pending: true, Animation: 0x03000205 });
        Expect(world.MotionState(9)?.Actions is [{ Motion: Motions.SlashHigh, Speed: 1 }]);
        Expect(world.MotionState(3) is null && world.MotionState(99) is null);
        Expect(Near(firstBlow, 0.2f) && Play(world) is [var hook, var done]
            && hook.As.AnimationHook is { Hook: HookKind.Attack, Frame: 5, Attack.Part: 1 }
            && done.As.MotionDone is { Motion: Motions.SlashHigh, Finished: true });
    }

    private static void ADoorFromADefinitionOpens()
    {
        const uint style = Motions.NonCombat;
        var opens = new HookDef { Frame = 2, Kind = HookKind.Ethereal, Ethereal = true };
        using var table = new MotionTable(new(7)
        {
            Styles = [new(style, Motions.Off)],
            Cycles =
            [
                new(style, Motions.Off) { Clips = [new(1, high: 0, rate: 0)] },
                new(style, Motions.On) { Clips = [new(1, low: 9, rate: 0)] },
                new(style, Motions.Walk) { Clips = [new(2)], Velocity = new(0, 1, 0) },
            ],
            Modifiers = [new(0, Motions.TurnRight) { Omega = new(0, 0, -2) }],
            Links = [new(style, Motions.On) { From = Motions.Off, Clips = [new(1)] }],
            Animations =
            [
                new(1, Frames: 10) { Hooks = [opens] },
                new(2, Frames: 2) { PositionFrames = [new(new(0, 0.1f, 0)), new(new(0, 0.1f, 0))] },
            ],
        });
        Expect(Near(table.Speeds().Walk, 4) && Near(table.Speeds().Turn, 2));

        using World world = Scene.Make();
        world.DefineMotionTable(table);
        world.Apply(new(9, new Spawn { Def = { Pose = Scene.At(100, 100), Kind = Kind.Item } }));
        world.Apply(new(9, new SetMotionTable { Table = 7 }));
        world.Apply(new(9, new DoMotion { Motion = Motions.On }));
        Expect(Play(world).Length == 2 && world.Object(9)!.Value.Flags.Has(Flag.Ethereal));
        world.Apply(new(9, new EndMotion { Motion = Motions.On }));
        Expect(world.MotionState(9)?.Substate == Motions.Off);
    }

    private void DataFilesAnswer()
    {
        using var files = DataFiles.Open(dataFolder);
        Expect(files.DefaultMotionTable(0x02000001) == 0);
        Expect(files.Shape(0x02000001, table: 0).Height == files.Shape(0x02000001).Height);
        Expect(Thrown<CellstepException>(() => files.Shape(0x02000001, SampleTable)) is not null);
    }

    /// <summary>The events of animation in the next second.</summary>
    private static Event[] Play(World world)
    {
        List<Event> seen = [];
        for (int tick = 0; tick < 20; ++tick)
        {
            world.Step();
            seen.AddRange(world.Events());
        }
        return [.. seen.Where(e => e.Kind is EventKind.AnimationHook or EventKind.MotionDone)];
    }
}
