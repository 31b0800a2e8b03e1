namespace Cellstep;

/// <summary>Threads that any number of worlds can share.</summary>
public sealed class Pool : IDisposable
{
    internal readonly PoolHandle Handle;

    /// <summary>So many threads, the calling one included; 0 takes all that it may.</summary>
    public Pool(uint threads = 0) => Native.Check(Native.PoolCreate(threads, out Handle));

    /// <summary>Gives it up. The worlds that use it keep it.</summary>
    public void Dispose() => Handle.Dispose();
}

/// <summary>A new world. Only its tick rate, seed and rules affect what happens in it.</summary>
public sealed record WorldDef
{
    private static readonly NativeWorldDef Defaults = ReadDefaults();

    /// <summary>Steps a second.</summary>
    public double TickRate { get; init; } = Defaults.TickRate;
    /// <summary>Of scatter's random draws.</summary>
    public ulong Seed { get; init; }
    /// <summary>As for a pool; ignored if there is one.</summary>
    public uint Threads { get; init; }
    /// <summary>Threads to share with other worlds.</summary>
    public Pool? Pool { get; init; }
    /// <summary>The kinds of event to raise. The others cost nothing.</summary>
    public EnumSet<EventKind> Events { get; init; } = Defaults.Events;
    /// <summary>Fills <see cref="World.Changes"/>.</summary>
    public bool TrackChanges { get; init; }
    /// <summary>Fills <see cref="World.Timings"/>.</summary>
    public bool Profile { get; init; }
    /// <summary>How many queues take submitted commands.</summary>
    public uint Lanes { get; init; } = Defaults.Lanes;
    /// <summary>Commands that a lane holds between two steps.</summary>
    public uint LaneCapacity { get; init; } = Defaults.LaneCapacity;
    /// <summary>Retail's rules, or those for shards.</summary>
    public Rules Rules { get; init; } = Defaults.Rules;

    // The library checks the pool's handle, so one that was disposed is only an error.
    internal NativeWorldDef ToNative() => Defaults with
    {
        TickRate = TickRate,
        Seed = Seed,
        Threads = Threads,
        Pool = Pool?.Handle.DangerousGetHandle() ?? 0,
        Events = Events,
        TrackChanges = TrackChanges,
        Profile = Profile,
        Lanes = Lanes,
        LaneCapacity = LaneCapacity,
        Rules = Rules,
    };

    private static unsafe NativeWorldDef ReadDefaults()
    {
        NativeWorldDef def;
        Native.Check(Native.WorldDefInit(&def, Native.SizeOf<NativeWorldDef>()));
        return def;
    }
}
