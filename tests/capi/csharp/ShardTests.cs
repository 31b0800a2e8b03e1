using Cellstep;
using static Checks;

/// <summary>Sets, and the calls that a shard needs.</summary>
internal static class ShardTests
{
    public static Action[] All => [SetsHoldSeveralMembers, ReadsAnswer, RulesReachTheWorld];

    private static void SetsHoldSeveralMembers()
    {
        using World world = Scene.Make();
        world.Apply(new(2, new SetFlags { With = [Flag.Ethereal, Flag.IgnoreBarriers] }));
        EnumSet<Flag> flags = world.Object(2)!.Value.Flags;
        Expect(flags.Has(Flag.Ethereal) && flags.Has(Flag.IgnoreBarriers));
        EnumSet<Kind> kinds = [Kind.Item, Kind.Creature], none = [];
        Kind[] members = [.. kinds];
        Expect(kinds.Bits == 0b101 && none.Bits == 0 && members is [Kind.Creature, Kind.Item]);
    }

    private static void ReadsAnswer()
    {
        using World world = Scene.Make();
        world.Apply(new(50, new Spawn { Def = { Kind = Kind.Item }, Parent = 2 }));
        world.Apply(new(2, new MoveToObject { Target = 1, Token = 77 }));
        world.Apply(new(4, new SetMaterial { Friction = 0.5f, Elasticity = 0.1f }));
        world.Apply(new(4, new SetSpin { Spin = new(0, 0, 1) }));
        world.Apply(new(4, new SetMissileTarget { Target = 2 }));
        Expect(world.Object(4) is { Friction: 0.5f, Elasticity: 0.1f });
        Expect(world.Object(4) is { Spin.Z: 1, MissileTarget: 2 });
        world.Step();
        Expect(world.Children(2) is [50] && world.Children(99) is []);
        Expect(world.KnownTo(1).Contains(2u) && world.ObserversOf(2) is [1]);
        Expect(world.MoveState(2) is { Kind: MoveKind.ToObject, Target: 1, Token: 77 });
        Expect(world.MoveState(3) is null && world.MoveState(99) is null);
        Expect(world.Locate(new(0xA9B40001, new(100, 100, 1))).Cell == 0xA9B40025);
        Expect(!world.AreTouching(1, 2) && world.AreTouching(1, 2, margin: 6));
        Expect(world.Changes()[0] is { Object: 1, OnWalkable: true });
        ClientMoved moved = world.TryMove(1, new() { Pose = Scene.At(20, 10) });
        Expect(moved.Fault == ClaimFault.Blocked);
    }

    private static void RulesReachTheWorld()
    {
        using World retail = new(), shard = new(new() { Rules = Rules.Shard });
        Expect(retail.Hash() != shard.Hash());
    }
}
