using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Cellstep.Native;

namespace Cellstep;

/// <summary>A fault that the reader worked around. The record is 0 for the directory.</summary>
public readonly record struct DataProblem(
    DataProblemKind Kind, DataFile File, uint Record, string Message);

/// <summary>
/// The client's data files, as landblocks, shapes and motion tables. It reads records as they are
/// needed, and any number of threads may call it at once.
/// </summary>
public sealed unsafe class DataFiles : IDisposable
{
    internal readonly DataFilesHandle Handle;

    private DataFiles(DataFilesHandle handle) => Handle = handle;

    /// <summary>Opens the two files in a folder. Their names may be in any letter case.</summary>
    public static DataFiles Open(string folder)
    {
        Native.Check(DataFilesOpen(folder, out DataFilesHandle handle));
        return new(handle);
    }

    /// <summary>Takes the records from the host, for as long as this or a streamer lives.</summary>
    public static DataFiles FromRecords(IRecordSource source)
    {
        NativeRecordSource native = RecordCallbacks.ToNative(source);
        Native.Check(DataFilesFromRecords(&native, out DataFilesHandle handle));
        return new(handle);
    }

    /// <summary>Gives them up. The streamers that use them keep them.</summary>
    public void Dispose() => Handle.Dispose();

    /// <summary>The landblocks that the cell file has, ascending.</summary>
    public ushort[] LandblockIds()
    {
        var ids = new ushort[ushort.MaxValue + 1];
        return ReadArray(Handle, ref ids, static (files, first, capacity, _, count) =>
            DataFilesLandblockIds(files, first, capacity, count)).ToArray();
    }

    /// <summary>Whether it has this one.</summary>
    public bool HasLandblock(ushort id)
    {
        bool present;
        Native.Check(DataFilesHasLandblock(Handle, id, &present));
        return present;
    }

    /// <summary>A landblock with all its geometry, ready to publish.</summary>
    public Landblock Landblock(ushort id)
    {
        Native.Check(DataFilesLandblock(Handle, id, out LandblockHandle landblock));
        return new(landblock);
    }

    /// <summary>
    /// A Setup or a GfxObj as a shape. If it has a mesh and a default motion table, the mesh takes
    /// the pose in which that table starts.
    /// </summary>
    public ShapeDef Shape(uint model)
    {
        Native.Check(DataFilesShape(Handle, model, out SharedShapeHandle shape));
        return TakeDef(shape);
    }

    /// <summary>The same for an object with another table. With 0, it is at rest.</summary>
    public ShapeDef Shape(uint model, uint table)
    {
        Native.Check(DataFilesPosedShape(Handle, model, table, out SharedShapeHandle shape));
        return TakeDef(shape);
    }

    private static ShapeDef TakeDef(SharedShapeHandle shape)
    {
        using (shape)
        {
            NativeShapeDef def = ShapeDef.Defaults;
            Native.Check(SharedShapeGetDef(shape, &def));
            return ShapeDef.FromNative(def);
        }
    }

    /// <summary>The places where it holds things, by ascending key.</summary>
    public HoldingLocation[] HoldingLocations(uint model)
    {
        var locations = new HoldingLocation[16];
        return ReadArray(Handle, ref locations, (files, first, capacity, stride, count) =>
            DataFilesHoldingLocations(files, model, first, capacity, stride, count)).ToArray();
    }

    /// <summary>A motion table with the animations that its clips name.</summary>
    public MotionTable MotionTable(uint id)
    {
        Native.Check(DataFilesMotionTable(Handle, id, out MotionTableHandle table));
        return new(table);
    }

    /// <summary>The id of the table that a model has unless it is given another, or 0.</summary>
    public uint DefaultMotionTable(uint model)
    {
        uint id;
        Native.Check(DataFilesDefaultMotionTable(Handle, model, &id));
        return id;
    }

    /// <summary>The faults met so far, in the order found, but for the first so many.</summary>
    public DataProblem[] Problems(int first = 0)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(first);
        using var pins = new Pins();
        pins.Pin(Handle);  // the messages belong to the files
        NativeDataProblem[] found = [];
        found = ReadArray(Handle, ref found, (files, problems, capacity, stride, count) =>
            DataFilesProblems(files, (nuint)first, problems, capacity, stride, count)).ToArray();
        return Array.ConvertAll(found, problem => new DataProblem(problem.Kind, problem.File,
            problem.Record, Marshal.PtrToStringUTF8((nint)problem.Message)!));
    }

    /// <summary>
    /// Reads every record and builds every landblock, shape and table, after which the problems are
    /// complete. It reports the records done and their total on this thread. An exception from
    /// that ends the reports, and is thrown when the check is over.
    /// </summary>
    public DataCounts Check(Action<uint, uint>? progress = null)
    {
        ExceptionDispatchInfo? thrown = null;
        GCHandle report = GCHandle.Alloc((uint done, uint total) =>
        {
            try { if (thrown is null) progress?.Invoke(done, total); }
            catch (Exception exception) { thrown = ExceptionDispatchInfo.Capture(exception); }
        });
        try
        {
            var counts = new DataCounts { Size = SizeOf<DataCounts>() };
            Native.Check(DataFilesCheck(Handle, &Report, (void*)(nint)report, &counts));
            thrown?.Throw();
            return counts;
        }
        finally
        {
            report.Free();
        }
    }

    [UnmanagedCallersOnly]
    private static void Report(void* context, uint done, uint total) =>
        ((Action<uint, uint>)GCHandle.FromIntPtr((nint)context).Target!)(done, total);
}
