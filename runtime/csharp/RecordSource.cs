using System.Runtime.InteropServices;

namespace Cellstep;

/// <summary>
/// Takes the place of the files, for a host that has its own reader. Both methods may be called
/// from several threads at once, and twice for a long answer. An exception fails the call or the
/// landblock that needed the record.
/// </summary>
public interface IRecordSource
{
    /// <summary>The bytes of a record, or null if the file has no such record.</summary>
    byte[]? Read(DataFile file, uint id);

    /// <summary>The ids of a file's records from first to last inclusive, in any order.</summary>
    uint[] List(DataFile file, uint first, uint last);
}

/// <summary>Lets the library call a source. No exception may unwind into native code.</summary>
internal static unsafe class RecordCallbacks
{
    public static NativeRecordSource ToNative(IRecordSource source) => new()
    {
        Size = Native.SizeOf<NativeRecordSource>(),
        Context = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(source)),
        Read = &Read,
        List = &List,
        Release = &Release,
    };

    [UnmanagedCallersOnly]
    private static Status Read(void* context, DataFile file, uint id, byte* bytes, nuint capacity,
        nuint* count) => Answer(context, source => source.Read(file, id), bytes, capacity, count);

    [UnmanagedCallersOnly]
    private static Status List(void* context, DataFile file, uint first, uint last, uint* ids,
        nuint capacity, nuint* count) =>
        Answer(context, source => source.List(file, first, last), ids, capacity, count);

    [UnmanagedCallersOnly]
    private static void Release(void* context) => GCHandle.FromIntPtr((nint)context).Free();

    private static Status Answer<T>(void* context, Func<IRecordSource, T[]?> ask, T* first,
        nuint capacity, nuint* count) where T : unmanaged
    {
        try
        {
            ReadOnlySpan<T> answer = ask((IRecordSource)GCHandle.FromIntPtr((nint)context).Target!);
            *count = (nuint)answer.Length;
            if (*count <= capacity) answer.CopyTo(new(first, answer.Length));
            return Status.Ok;
        }
        catch (Exception)
        {
            return Status.Io;
        }
    }
}
