namespace Cellstep;

/// <summary>
/// What an object is doing, as the network's messages describe it. The held style and the three
/// axes are what was asked of it, resolved by its key and run rate.
/// </summary>
public readonly struct MotionState
{
    private readonly NativeMotionState state;

    internal MotionState(in NativeMotionState state, HeldMotion[] actions) =>
        (this.state, Actions) = (state, actions);

    /// <summary>0 for a creature that moves by its shape's constant gait.</summary>
    public uint Table => state.Table;
    /// <summary>The stance that was asked for.</summary>
    public uint HeldStyle => state.HeldStyle;
    /// <summary>Any substate but a turn or a sidestep; Ready when it is idle.</summary>
    public HeldMotion Forward => state.Forward;
    /// <summary>Its motion is 0 if there is none.</summary>
    public HeldMotion Sidestep => state.Sidestep;
    /// <summary>Its motion is 0 if there is none.</summary>
    public HeldMotion Turn => state.Turn;
    /// <summary>Those still pending, oldest first.</summary>
    public HeldMotion[] Actions { get; }
    /// <summary>The run key is held.</summary>
    public bool RunKey => state.RunKey;
    /// <summary>It is charging a jump from a standstill.</summary>
    public bool LongJump => state.LongJump;
    /// <summary>Some request has not finished playing.</summary>
    public bool Pending => state.Pending;
    /// <summary>The stance that its table is in.</summary>
    public uint Style => state.Style;
    /// <summary>The substate that its table is in.</summary>
    public uint Substate => state.Substate;
    /// <summary>That of the clip that is playing.</summary>
    public uint Animation => state.Animation;
    /// <summary>The frame of that animation.</summary>
    public uint Frame => state.Frame;
}
