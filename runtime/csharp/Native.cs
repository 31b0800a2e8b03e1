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

    public static uint SizeOf<T>() where T : unmanaged => (uint)sizeof(T);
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

/// <summary>Keeps arrays in place while the library reads a definition.</summary>
internal sealed unsafe class Pins : IDisposable
{
    private readonly List<GCHandle> pins = [];

    public T* Pin<T>(T[]? array) where T : unmanaged
    {
        if (array is null) return null;
        pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
        return (T*)pins[^1].AddrOfPinnedObject();
    }

    public void Dispose() => pins.ForEach(pin => pin.Free());
}
