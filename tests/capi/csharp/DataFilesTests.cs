using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Cellstep;
using static Checks;

/// <summary>Data files and streamers, on the made-up world and on a reader of the host's.</summary>
internal sealed class DataFilesTests(string folder, string cppOutput)
{
    public Action[] All =>
    [
        StreamingEqualsCpp,
        FilesAnswer,
        ACheckReportsProgress,
        AHostsReaderFeedsAStreamer,
        ASourceIsLetGo,
    ];

    /// <summary>runtime/examples/streaming.cpp, in C#.</summary>
    private void StreamingEqualsCpp()
    {
        const ushort home = 0x8C61;
        using var files = DataFiles.Open(folder);
        using var world = new World();
        uint human = world.DefineShape(files.Shape(0x02000001));

        using var streamer = new Streamer(files);
        streamer.Pin(home);
        streamer.Wait(world);
        var pose = new Pose((uint)home << 16, new(96, 96, 0), Quat.Upright(90));
        pose.Origin.Z = world.GroundUnder(new(pose.Cell, pose.Origin)).Height;
        world.ApplyAll([
            new(1, new Spawn { Def = { Shape = human, Pose = pose, Kind = Kind.Player } }),
            new(1, new HoldMotions { Forward = Motion.Run }),
        ]);
        streamer.Follow(1);

        for (int tick = 0; tick < 300; ++tick)
        {
            streamer.Update(world);
            world.Step();
        }

        Vec3 at = world.Object(1)!.Value.Pose.Origin;
        string actual = $"ran to ({at.X:F1}, {at.Y:F1}, {at.Z:F1})";
        Expect(actual == cppOutput, $"C# {actual}, and C++ {cppOutput}");
    }

    private void FilesAnswer()
    {
        using var files = DataFiles.Open(folder);
        Expect(files.LandblockIds() is [0x0062, ..] and { Length: 2034 });
        Expect(files.HasLandblock(0x8C61) && !files.HasLandblock(0xA9B4));
        Expect(files.Shape(0x02000001) is { Height: 1.835f, Spheres.Length: 2, Mesh: null });
        Expect(files.Shape(0x020002D9) is { Cylinders.Length: 2, FreeHeading: false });
        Expect(files.Shape(0x01000DBC).Mesh is { Polygons.Length: 6, Bsp.Length: > 0 });
        new SharedShape(files.Shape(0x01000C78)).Dispose();
        Expect(files.HoldingLocations(0x02000001) is [{ Key: 1 }, { Key: 2 }, { Key: 3 }]);

        using var world = new World();
        using (Landblock island = files.Landblock(0x8C61)) world.Publish(island);
        Expect(world.Restrictions(0x8C61) is [{ Cell: 0x8C61001B, Object: 0x78C61001 }, _]);
        Expect(Thrown<CellstepException>(() => files.Landblock(0xA9B4)) is not null);
        Expect(Thrown<CellstepException>(() => DataFiles.Open("nöne"))!.Message.Contains("nöne"));
    }

    private void ACheckReportsProgress()
    {
        using var files = DataFiles.Open(folder);
        uint left = uint.MaxValue;
        Expect(files.Check((done, total) => left = total - done) is { Cells: 13 } && left == 0);
        Expect(Thrown<TimeoutException>(() => files.Check((_, _) => throw new TimeoutException()))
            is not null);

        using var damaged = DataFiles.FromRecords(new FlatRecords(0x1010FFFF));
        Expect(damaged.Check().Landblocks == 1 && damaged.Problems(first: 1) is []);
        DataProblem problem = damaged.Problems().Single();
        Expect(problem is { Kind: DataProblemKind.Damaged, File: DataFile.Cell });
        Expect(problem.Record == 0x1010FFFF && problem.Message.Contains("1010FFFF"));
    }

    private static void AHostsReaderFeedsAStreamer()
    {
        var files = DataFiles.FromRecords(new FlatRecords(0x4040FFFF, 0x4041FFFF, 0xA9B4FFFF));
        using var streamer = new Streamer(files, new() { WithdrawAfter = 0 });
        files.Dispose();
        GC.Collect();
        using World world = Scene.Make();
        foreach (ushort id in new[] { 0x4040, 0x4041, 0x4042 }) streamer.Pin(id);
        streamer.Wait(world);
        StreamEvent[] events = streamer.Events();
        Expect(events is [{ Landblock: 0x4040, Kind: StreamEventKind.Published, Message: "" }, ..]);
        Expect(events[1] is { Kind: StreamEventKind.Failed, Code: Status.Io, Message.Length: > 0 });
        Expect(events is [_, _, { Kind: StreamEventKind.Missing }]);
        streamer.Unpin(0x4040);
        streamer.Follow(1);
        streamer.Unfollow(1);
        streamer.Adopt(world);
        streamer.Update(world);
        Expect(streamer.Events() is [{ Kind: StreamEventKind.Withdrawn }, { Landblock: 0xA9B4 }]);
        Expect(Thrown<ObjectDisposedException>(() => new Streamer(files).Dispose()) is not null);
    }

    private static void ASourceIsLetGo()
    {
        WeakReference source = UseASource();
        GC.Collect();
        Expect(!source.IsAlive);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference UseASource()
    {
        var source = new FlatRecords();
        using (var files = DataFiles.FromRecords(source)) new Streamer(files).Dispose();
        return new(source);
    }

    /// <summary>Flat landblocks, of which 0x1010 is damaged and 0x4041 cannot be read.</summary>
    private sealed class FlatRecords(params uint[] landblocks) : IRecordSource
    {
        private const uint Region = 0x13000000;

        public byte[]? Read(DataFile file, uint id) => List(file, id, id) is [] ? null : id switch
        {
            Region => Bytes([id, 1, 3, 0, 255, 255, 0x41C00000, 8, .. new uint[4 + 256 + 17]]),
            0x1010FFFF => new byte[7],
            0x4041FFFF => throw new IOException(),
            _ => Bytes([id, .. new uint[62]]),
        };

        public uint[] List(DataFile file, uint first, uint last) => Array.FindAll(
            file == DataFile.Cell ? landblocks : [Region], id => first <= id && id <= last);

        private static byte[] Bytes(uint[] words) =>
            MemoryMarshal.AsBytes(words.AsSpan()).ToArray();
    }
}
