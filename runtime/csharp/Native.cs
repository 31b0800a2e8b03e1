using System.Runtime.InteropServices;

namespace Cellstep;

/// <summary>A call failed. Unless memory ran out, the world is as it was.</summary>
public sealed class CellstepException(Status status, string? message) : Exception(message)
{
    /// <summary>The kind of failure.</summary>
    public Status Status { get; } = status;
}

internal static unsafe partial class Native
{
    public static void Check(Status status)
    {
        if (status != Status.Ok)
        {
            throw new CellstepException(status, Marshal.PtrToStringUTF8((nint)LastError()));
        }
    }

    /// <summary>As <see cref="Check"/>, but an object that does not exist gives false.</summary>
    public static bool CheckFound(Status status)
    {
        if (status == Status.UnknownObject) return false;
        Check(status);
        return true;
    }

    public static uint SizeOf<T>() where T : unmanaged => (uint)sizeof(T);

    public delegate Status ArrayRead<in THandle, T>(THandle handle, T* first, nuint capacity,
        nuint stride, nuint* count) where T : unmanaged;

    /// <summary>Repeats an array read with a larger buffer until all of it fits.</summary>
    public static ReadOnlySpan<T> ReadArray<THandle, T>(THandle handle, ref T[] buffer,
        ArrayRead<THandle, T> read) where T : unmanaged
    {
        while (true)
        {
            nuint count;
            fixed (T* first = buffer)
            {
                Check(read(handle, first, (nuint)buffer.Length, SizeOf<T>(), &count));
            }
            if (count <= (nuint)buffer.Length) return buffer.AsSpan(0, (int)count);
            buffer = new T[count + count / 4];
        }
    }

    public static T[] Copy<T>(T* first, nuint count) where T : unmanaged =>
        new ReadOnlySpan<T>(first, (int)count).ToArray();
}

/// <summary>A handle is a 64-bit id, so the binding needs a 64-bit process.</summary>
internal abstract class Handle() : SafeHandle(0, ownsHandle: true)
{
    public override bool IsInvalid => handle == 0;
}

internal sealed class WorldHandle : Handle
{
    protected override bool ReleaseHandle() => Native.WorldDestroy(handle) == Status.Ok;
}

internal sealed class PoolHandle : Handle
{
    protected override bool ReleaseHandle() => Native.PoolDestroy(handle) == Status.Ok;
}

internal sealed class LandblockHandle : Handle
{
    protected override bool ReleaseHandle() => Native.LandblockDestroy(handle) == Status.Ok;
}

internal sealed class SharedShapeHandle : Handle
{
    protected override bool ReleaseHandle() => Native.SharedShapeDestroy(handle) == Status.Ok;
}

internal sealed class RoomShapeHandle : Handle
{
    protected override bool ReleaseHandle() => Native.RoomShapeDestroy(handle) == Status.Ok;
}

internal sealed class MotionTableHandle : Handle
{
    protected override bool ReleaseHandle() => Native.MotionTableDestroy(handle) == Status.Ok;
}

internal sealed class DataFilesHandle : Handle
{
    protected override bool ReleaseHandle() => Native.DataFilesDestroy(handle) == Status.Ok;
}

internal sealed class StreamerHandle : Handle
{
    protected override bool ReleaseHandle() => Native.StreamerDestroy(handle) == Status.Ok;
}

/// <summary>Keeps arrays in place, and handles open, while the library uses them.</summary>
internal sealed unsafe class Pins : IDisposable
{
    private readonly List<GCHandle> pins = [];
    private readonly List<Handle> handles = [];

    public T* Pin<T>(T[]? array) where T : unmanaged
    {
        if (array is null) return null;
        pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
        return (T*)pins[^1].AddrOfPinnedObject();
    }

    public nint Pin(Handle? handle)
    {
        if (handle is null) return 0;
        bool added = false;
        handle.DangerousAddRef(ref added);
        handles.Add(handle);
        return handle.DangerousGetHandle();
    }

    public void Dispose()
    {
        pins.ForEach(pin => pin.Free());
        handles.ForEach(handle => handle.DangerousRelease());
    }
}
