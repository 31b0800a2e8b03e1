// Definitions that hold arrays. Each property is as in cellstep/geometry.hpp.
namespace Cellstep;

/// <summary>Solid one-sided polygons, each counter-clockwise as seen from its front.</summary>
public sealed record MeshDef(Vec3[] Vertices, uint[][] Polygons)
{
    /// <summary>For a cell or a building that has a shape in place of its own polygons.</summary>
    public static MeshDef Empty { get; } = new([], []);

    /// <summary>Says which points are inside the solid. Without it, the polygons decide.</summary>
    public BspNode[] Bsp { get; init; } = [];

    internal static unsafe MeshDef FromNative(in NativeMeshDef mesh, BspNode[] bsp) => new(
        Native.Copy(mesh.Vertices, mesh.VertexCount),
        Array.ConvertAll(Native.Copy(mesh.Polygons, mesh.PolygonCount),
            face => Native.Copy(face.Indices, face.IndexCount)))
    { Bsp = bsp };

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

public partial struct BspNode
{
    /// <summary>As a child: a leaf of open space.</summary>
    public const int Empty = -1;
    /// <summary>As a child: a leaf inside the solid.</summary>
    public const int Solid = -2;

    /// <summary>A node with open space on both sides.</summary>
    public BspNode() => (Front, Back) = (Empty, Empty);
}

/// <summary>An open face of an indoor cell, and the cell that it leads to.</summary>
public sealed record PortalDef(uint[] Polygon, uint To)
{
    internal NativePortalDef ToNative(Pins pins) =>
        new() { Polygon = MeshDef.Face(Polygon, pins), To = To };
}

/// <summary>An indoor cell. Without a shape, its volume is the hull of its vertices.</summary>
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
    /// <summary>Takes the place of the mesh, which is then <see cref="MeshDef.Empty"/>.</summary>
    public RoomShape? Shape { get; init; }

    internal unsafe NativeCellDef ToNative(Pins pins) => new()
    {
        Id = Id,
        SeenOutside = SeenOutside,
        Origin = Origin,
        Rotation = Rotation,
        Mesh = Mesh.Bsp.Length == 0
            ? Mesh.ToNative(pins)
            : throw new ArgumentException($"cell 0x{Id:X8}: a BSP tree needs a RoomShape"),
        Portals = pins.Pin(Array.ConvertAll(Portals, portal => portal.ToNative(pins))),
        PortalCount = (nuint)Portals.Length,
        Visible = pins.Pin(Visible),
        VisibleCount = (nuint)(Visible?.Length ?? 0),
        Shape = pins.Pin(Shape?.Handle),
    };
}

/// <summary>A building in an outdoor cell. Its shell is in the landblock's coordinates.</summary>
public sealed record BuildingDef(uint Cell, MeshDef Shell, uint[] Entrances)
{
    /// <summary>Its mesh replaces the shell, which is then <see cref="MeshDef.Empty"/>.</summary>
    public SharedShape? Shape { get; init; }
    /// <summary>With the rotation, carries the shape into the landblock.</summary>
    public Vec3 Origin { get; init; }
    /// <summary>Of the shape.</summary>
    public Quat Rotation { get; init; } = new();

    internal unsafe NativeBuildingDef ToNative(Pins pins) => new()
    {
        Cell = Cell,
        Shell = Shell.ToNative(pins),
        Entrances = pins.Pin(Entrances),
        EntranceCount = (nuint)Entrances.Length,
        Bsp = pins.Pin(Shell.Bsp),
        BspCount = (nuint)Shell.Bsp.Length,
        Shape = pins.Pin(Shape?.Handle),
        Origin = Origin,
        Rotation = Rotation,
    };
}

/// <summary>A tree, a rock or a stair that blocks as scenery does, but is not an object.</summary>
public sealed record StaticDef(SharedShape Shape, Pose Pose, float Scale = 1)
{
    internal NativeStaticDef ToNative(Pins pins) =>
        new() { Shape = pins.Pin(Shape.Handle), Pose = Pose, Scale = Scale };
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
    /// <summary>Its statics, in the order in which a cell tests them.</summary>
    public StaticDef[] Statics { get; init; } = [];
    /// <summary>The cells that only some players may enter. No rule reads this.</summary>
    public RestrictionDef[] Restrictions { get; init; } = [];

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
        Statics = pins.Pin(Array.ConvertAll(Statics, one => one.ToNative(pins))),
        StaticCount = (nuint)Statics.Length,
        StaticStride = Native.SizeOf<NativeStaticDef>(),
        Restrictions = pins.Pin(Restrictions),
        RestrictionCount = (nuint)Restrictions.Length,
        RestrictionStride = Native.SizeOf<RestrictionDef>(),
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

    internal Landblock(LandblockHandle handle) => Handle = handle;

    /// <summary>Gives it up. The worlds that have published it keep it.</summary>
    public void Dispose() => Handle.Dispose();
}
