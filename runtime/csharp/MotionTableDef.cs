// The definition of a motion table. Each property is as in cellstep/animation.hpp.
namespace Cellstep;

public partial struct PositionFrame
{
    /// <summary>A frame that neither moves nor turns.</summary>
    public PositionFrame() => Rotation = new();

    /// <summary>A frame that moves, and turns only if it is given a rotation.</summary>
    public PositionFrame(Vec3 origin, Quat? rotation = null) =>
        (Origin, Rotation) = (origin, rotation ?? new());
}

public partial struct ClipDef
{
    /// <summary>All the frames of an animation, at 30 a second.</summary>
    public ClipDef() : this(0) { }

    /// <summary>Some frames of an animation; by default all, at 30 a second.</summary>
    public ClipDef(uint animation, int low = 0, int high = -1, float rate = 30) =>
        (Animation, Low, High, Rate) = (animation, low, high, rate);
}

public partial struct StyleDef
{
    /// <summary>NonCombat, which rests in Ready.</summary>
    public StyleDef() : this(Motions.NonCombat) { }

    /// <summary>A stance, and the substate in which it rests.</summary>
    public StyleDef(uint style, uint defaultSubstate = Motions.Ready) =>
        (Style, DefaultSubstate) = (style, defaultSubstate);
}

/// <summary>What a server keeps of an animation.</summary>
public sealed record AnimationDef(uint Id, uint Frames)
{
    /// <summary>One for each frame, or none.</summary>
    public PositionFrame[] PositionFrames { get; init; } = [];
    /// <summary>Those of one frame fire in this order.</summary>
    public HookDef[] Hooks { get; init; } = [];

    internal unsafe NativeAnimationDef ToNative(Pins pins) => new()
    {
        Id = Id,
        Frames = Frames,
        PositionFrames = pins.Pin(PositionFrames),
        PositionFrameCount = (nuint)PositionFrames.Length,
        Hooks = pins.Pin(Hooks),
        HookCount = (nuint)Hooks.Length,
        HookStride = Native.SizeOf<HookDef>(),
    };
}

/// <summary>
/// A cycle, a modifier or a link. A modifier's style may be 0, for any. A link's motion is the one
/// that it leads to.
/// </summary>
public sealed record MotionEntryDef(uint Style, uint Motion)
{
    /// <summary>The substate that a link leaves; 0 is any.</summary>
    public uint From { get; init; }
    /// <summary>They play in this order.</summary>
    public ClipDef[] Clips { get; init; } = [];
    /// <summary>In m/s, in own axes.</summary>
    public Vec3 Velocity { get; init; }
    /// <summary>In rad/s, about own axes.</summary>
    public Vec3 Omega { get; init; }
    /// <summary>A cycle that takes no modifiers.</summary>
    public bool NoModifiers { get; init; }
    /// <summary>A cycle that can only follow its style's default.</summary>
    public bool FromDefaultOnly { get; init; }

    internal unsafe NativeMotionEntryDef ToNative(Pins pins) => new()
    {
        Style = Style,
        From = From,
        Motion = Motion,
        Clips = pins.Pin(Clips),
        ClipCount = (nuint)Clips.Length,
        Velocity = Velocity,
        Omega = Omega,
        NoModifiers = NoModifiers,
        FromDefaultOnly = FromDefaultOnly,
    };
}

/// <summary>Which clips each motion plays. Commands name it by its id, which is not 0.</summary>
public sealed record MotionTableDef(uint Id)
{
    /// <summary>The stance of a new object.</summary>
    public uint DefaultStyle { get; init; } = Motions.NonCombat;
    /// <summary>Every stance, the default one included.</summary>
    public StyleDef[] Styles { get; init; } = [];
    /// <summary>What each substate plays for as long as it is held.</summary>
    public MotionEntryDef[] Cycles { get; init; } = [];
    /// <summary>What a turn or a sidestep adds to a substate.</summary>
    public MotionEntryDef[] Modifiers { get; init; } = [];
    /// <summary>What plays once, between two substates or as an action.</summary>
    public MotionEntryDef[] Links { get; init; } = [];
    /// <summary>Those that its clips name.</summary>
    public AnimationDef[] Animations { get; init; } = [];

    internal unsafe NativeMotionTableDef ToNative(Pins pins) => new()
    {
        Size = Native.SizeOf<NativeMotionTableDef>(),
        Id = Id,
        DefaultStyle = DefaultStyle,
        Styles = pins.Pin(Styles),
        StyleCount = (nuint)Styles.Length,
        Cycles = Pin(Cycles, pins),
        CycleCount = (nuint)Cycles.Length,
        Modifiers = Pin(Modifiers, pins),
        ModifierCount = (nuint)Modifiers.Length,
        Links = Pin(Links, pins),
        LinkCount = (nuint)Links.Length,
        EntryStride = Native.SizeOf<NativeMotionEntryDef>(),
        Animations = pins.Pin(Array.ConvertAll(Animations, one => one.ToNative(pins))),
        AnimationCount = (nuint)Animations.Length,
        AnimationStride = Native.SizeOf<NativeAnimationDef>(),
    };

    private static unsafe NativeMotionEntryDef* Pin(MotionEntryDef[] entries, Pins pins) =>
        pins.Pin(Array.ConvertAll(entries, entry => entry.ToNative(pins)));
}
