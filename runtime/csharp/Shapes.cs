// Shapes of objects, statics and rooms. Each property is as in cellstep/geometry.hpp.
namespace Cellstep;

/// <summary>A body at scale 1. Its radius and height are used for distances only.</summary>
public sealed record ShapeDef(float Radius, float Height)
{
    internal static readonly NativeShapeDef Defaults = ReadDefaults();

    /// <summary>The highest step that it climbs.</summary>
    public float StepUp { get; init; }
    /// <summary>The deepest step that it descends without falling.</summary>
    public float StepDown { get; init; }
    /// <summary>A mover sweeps the first two: its foot and its head.</summary>
    public Sphere[] Spheres { get; init; } = [];
    /// <summary>Others collide with these rather than the spheres.</summary>
    public Cylinder[] Cylinders { get; init; } = [];
    /// <summary>Others collide with this rather than either. Its fronts face out.</summary>
    public MeshDef? Mesh { get; init; }
    /// <summary>A sweep takes its wanted orientation at once, not by degrees.</summary>
    public bool FreeHeading { get; init; } = Defaults.FreeHeading;
    /// <summary>How fast its motions are at rate 1.</summary>
    public GaitDef Gait { get; init; } = Defaults.Gait;

    internal unsafe NativeShapeDef ToNative(Pins pins) => Defaults with
    {
        Radius = Radius,
        Height = Height,
        StepUp = StepUp,
        StepDown = StepDown,
        FreeHeading = FreeHeading,
        Gait = Gait,
        Spheres = pins.Pin(Spheres),
        SphereCount = (nuint)Spheres.Length,
        Cylinders = pins.Pin(Cylinders),
        CylinderCount = (nuint)Cylinders.Length,
        Mesh = Mesh?.ToNative(pins) ?? default,
        Bsp = pins.Pin(Mesh?.Bsp),
        BspCount = (nuint)(Mesh?.Bsp.Length ?? 0),
    };

    internal static unsafe ShapeDef FromNative(in NativeShapeDef def) => new(def.Radius, def.Height)
    {
        StepUp = def.StepUp,
        StepDown = def.StepDown,
        FreeHeading = def.FreeHeading,
        Gait = def.Gait,
        Spheres = Native.Copy(def.Spheres, def.SphereCount),
        Cylinders = Native.Copy(def.Cylinders, def.CylinderCount),
        Mesh = def.Mesh.VertexCount == 0
            ? null
            : MeshDef.FromNative(def.Mesh, Native.Copy(def.Bsp, def.BspCount)),
    };

    private static unsafe NativeShapeDef ReadDefaults()
    {
        NativeShapeDef def;
        Native.Check(Native.ShapeDefInit(&def, Native.SizeOf<NativeShapeDef>()));
        return def;
    }
}

/// <summary>A checked, immutable shape for statics and buildings. It is of no world.</summary>
public sealed class SharedShape : IDisposable
{
    internal readonly SharedShapeHandle Handle;

    /// <summary>Checks a definition and prepares it for collision, on any thread.</summary>
    public unsafe SharedShape(ShapeDef def)
    {
        using var pins = new Pins();
        NativeShapeDef native = def.ToNative(pins);
        Native.Check(Native.SharedShapeBuild(&native, out Handle));
    }

    /// <summary>Gives it up. The landblocks that use it keep it.</summary>
    public void Dispose() => Handle.Dispose();
}

/// <summary>The inside of a room, in its own axes. Portals use the walls' vertices too.</summary>
public sealed record RoomShapeDef(MeshDef Walls)
{
    /// <summary>Unit planes that face into the room; none for the hull of the vertices.</summary>
    public Plane[] Volume { get; init; } = [];

    internal unsafe NativeRoomShapeDef ToNative(Pins pins) => new()
    {
        Size = Native.SizeOf<NativeRoomShapeDef>(),
        Walls = Walls.ToNative(pins),
        Bsp = pins.Pin(Walls.Bsp),
        BspCount = (nuint)Walls.Bsp.Length,
        Volume = pins.Pin(Volume),
        VolumeCount = (nuint)Volume.Length,
    };
}

/// <summary>A checked, immutable room that any number of cells can share.</summary>
public sealed class RoomShape : IDisposable
{
    internal readonly RoomShapeHandle Handle;

    /// <summary>Checks a definition and prepares it for collision, on any thread.</summary>
    public unsafe RoomShape(RoomShapeDef def)
    {
        using var pins = new Pins();
        NativeRoomShapeDef native = def.ToNative(pins);
        Native.Check(Native.RoomShapeBuild(&native, out Handle));
    }

    /// <summary>Gives it up. The landblocks that use it keep it.</summary>
    public void Dispose() => Handle.Dispose();
}
