// Constructors and helpers for the generated structs.
using System.Runtime.InteropServices;

namespace Cellstep;

/// <summary>What belongs to no world.</summary>
public static class Library
{
    /// <summary>The native library's version, as major.minor.patch.</summary>
    public static unsafe string Version => Marshal.PtrToStringUTF8((nint)Native.Version())!;

    /// <summary>Retail's upward speed for a skill, an extent from 0 to 1, and a load.</summary>
    public static float JumpSpeed(float skill, float extent, float load = 1) =>
        Native.JumpSpeed(skill, extent, load);
}

public partial struct Vec3
{
    /// <summary>East, north and up.</summary>
    public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
}

public partial struct Quat
{
    /// <summary>Upright, facing north.</summary>
    public Quat() => W = 1;

    /// <summary>Upright, with a heading in degrees clockwise from north.</summary>
    public static Quat Upright(float heading) => Native.Upright(heading);

    /// <summary>The heading of the forward axis, from 0 up to 360.</summary>
    public readonly float Heading => Native.HeadingOf(this);
}

public partial struct Position
{
    /// <summary>A point in a cell.</summary>
    public Position(uint cell, Vec3 origin) => (Cell, Origin) = (cell, origin);

    /// <summary>The vector to another position, across landblocks.</summary>
    public readonly Vec3 OffsetTo(Position other) => Native.OffsetBetween(this, other);
}

public partial struct Pose
{
    /// <summary>A pose that faces north.</summary>
    public Pose() => Rotation = new();

    /// <summary>A pose that faces north, unless it is given a rotation.</summary>
    public Pose(uint cell, Vec3 origin, Quat? rotation = null) =>
        (Cell, Origin, Rotation) = (cell, origin, rotation ?? new());

    /// <summary>The pose without its orientation.</summary>
    public readonly Position Position => new(Cell, Origin);
}

public partial struct Optional
{
    /// <summary>A number, or none.</summary>
    public static implicit operator Optional(float? value) =>
        new() { Present = value.HasValue, Value = value ?? 0 };
}

public partial struct Sphere
{
    /// <summary>A ball.</summary>
    public Sphere(Vec3 center, float radius) => (Center, Radius) = (center, radius);
}

public partial struct GaitDef
{
    /// <summary>A human's gait.</summary>
    public GaitDef() => this = ShapeDef.Defaults.Gait;
}

public partial struct ObjectDef
{
    /// <summary>A creature at scale 1.</summary>
    public ObjectDef() => this = new Spawn().Def;
}

public partial struct MoveOptions
{
    /// <summary>Retail's defaults.</summary>
    public MoveOptions() => this = new MoveToObject().Options;
}

public partial struct Command
{
    /// <summary>A command with the default arguments of its kind, if it has any.</summary>
    public unsafe Command(uint id, CommandKind kind)
    {
        Command made;
        Native.Check(Native.CommandInit(&made, Native.SizeOf<Command>(), kind, id));
        this = made;
    }
}
