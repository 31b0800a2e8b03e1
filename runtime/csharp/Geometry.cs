// Definitions that hold arrays. Each property is as in cellstep/geometry.hpp.
namespace Cellstep;

/// <summary>Solid one-sided polygons, each counter-clockwise as seen from its front.</summary>
public sealed record MeshDef(Vec3[] Vertices, uint[][] Polygons)
{
    internal static unsafe NativeFace Face(uint[] indices, Pins pins) =>
        new() { Indices = pins.Pin(indices), IndexCount = (nuint)indices.Length };

    internal unsafe NativeMeshDef ToNative(Pins pins) => new()
    {
        Vertices = pins.Pin(Vertices),
        VertexCount = (nuint)Vertices.Length,
        Polygons = pins.Pin(Array.ConvertAll(Polygons, polygon => Face(polygon, pins))),
        PolygonCount = (nuint)Polygons.Length,
    };
}

/// <summary>An open face of an indoor cell, and the cell that it leads to.</summary>
public sealed record PortalDef(uint[] Polygon, uint To)
{
    internal NativePortalDef ToNative(Pins pins) =>
        new() { Polygon = MeshDef.Face(Polygon, pins), To = To };
}

/// <summary>An indoor cell. Its volume is the convex hull of its vertices.</summary>
public sealed record CellDef(uint Id, MeshDef Mesh)
{
    /// <summary>Its open faces, with their fronts towards the inside.</summary>
    public PortalDef[] Portals { get; init; } = [];
    /// <summary>Placement may fall back to the outdoors.</summary>
    public bool SeenOutside { get; init; }
    /// <summary>With the rotation, carries the vertices into the landblock.</summary>
    public Vec3 Origin { get; init; }
    /// <summary>Of the cell's own frame.</summary>
    public Quat Rotation { get; init; } = new();
    /// <summary>The cells seen from this one; null for all that its portals reach.</summary>
    public uint[]? Visible { get; init; }

    internal unsafe NativeCellDef ToNative(Pins pins) => new()
    {
        Id = Id,
        SeenOutside = SeenOutside,
        Origin = Origin,
        Rotation = Rotation,
        Mesh = Mesh.ToNative(pins),
        Portals = pins.Pin(Array.ConvertAll(Portals, portal => portal.ToNative(pins))),
        PortalCount = (nuint)Portals.Length,
        Visible = pins.Pin(Visible),
        VisibleCount = (nuint)(Visible?.Length ?? 0),
    };
}

/// <summary>A building in an outdoor cell. Its shell is in the landblock's coordinates.</summary>
public sealed record BuildingDef(uint Cell, MeshDef Shell, uint[] Entrances)
{
    internal unsafe NativeBuildingDef ToNative(Pins pins) => new()
    {
        Cell = Cell,
        Shell = Shell.ToNative(pins),
        Entrances = pins.Pin(Entrances),
        EntranceCount = (nuint)Entrances.Length,
    };
}

/// <summary>A landblock's ground: 9 by 9 vertices 24 m apart, at index x * 9 + y.</summary>
public sealed class TerrainDef
{
    /// <summary>In metres.</summary>
    public float[] Heights { get; } = new float[81];
    /// <summary>Which vertices are under water.</summary>
    public bool[] Wet { get; } = new bool[81];
}

/// <summary>Some or all of one landblock's geometry.</summary>
public sealed record LandblockDef(ushort Id, TerrainDef? Terrain = null)
{
    /// <summary>Its indoor cells.</summary>
    public CellDef[] Cells { get; init; } = [];
    /// <summary>Its buildings.</summary>
    public BuildingDef[] Buildings { get; init; } = [];

    internal unsafe NativeLandblockDef ToNative(Pins pins) => new()
    {
        Size = Native.SizeOf<NativeLandblockDef>(),
        Id = Id,
        Heights = pins.Pin(Terrain?.Heights),
        Wet = pins.Pin(Terrain?.Wet),
        Cells = pins.Pin(Array.ConvertAll(Cells, cell => cell.ToNative(pins))),
        CellCount = (nuint)Cells.Length,
        CellStride = Native.SizeOf<NativeCellDef>(),
        Buildings = pins.Pin(Array.ConvertAll(Buildings, building => building.ToNative(pins))),
        BuildingCount = (nuint)Buildings.Length,
        BuildingStride = Native.SizeOf<NativeBuildingDef>(),
    };
}

/// <summary>Checked, immutable geometry that any number of worlds can publish.</summary>
public sealed class Landblock : IDisposable
{
    internal readonly LandblockHandle Handle;

    /// <summary>Checks a definition and prepares it for collision, on any thread.</summary>
    public unsafe Landblock(LandblockDef def)
    {
        using var pins = new Pins();
        NativeLandblockDef native = def.ToNative(pins);
        Native.Check(Native.LandblockBuild(&native, out Handle));
    }

    /// <summary>Gives it up. The worlds that have published it keep it.</summary>
    public void Dispose() => Handle.Dispose();
}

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
    };

    private static unsafe NativeShapeDef ReadDefaults()
    {
        NativeShapeDef def;
        Native.Check(Native.ShapeDefInit(&def, Native.SizeOf<NativeShapeDef>()));
        return def;
    }
}
