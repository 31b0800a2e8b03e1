// Exactly the lines that end with the word "refused" must be errors.
using Cellstep;

internal static class Misuse
{
    public static object?[] Uses(Flag flag, Flag? maybe, EnumSet<Flag> set) =>
    [
        new SetFlags { With = Flag.Ethereal | Flag.Hidden },  // refused
        new Filter { Kinds = Kind.Player | Kind.Item }.Kinds,  // refused
        new WorldDef { Events = EventKind.MoveDone | EventKind.Lost },  // refused
        new SetPosition { Flags = PlacementFlag.Teleport | PlacementFlag.Slide },  // refused
        set.Has(Flag.Ethereal | Flag.Hidden),  // refused
        flag |= Flag.Hidden,  // refused
        flag & Flag.Hidden,  // refused
        flag ^ Flag.Hidden,  // refused
        ~flag,  // refused
        maybe | Flag.Hidden,  // refused
        flag.HasFlag(Flag.Hidden),  // refused
        new SetFlags { With = [Flag.Ethereal, Flag.Hidden], Without = Flag.Gravity },
        set + Flag.Ethereal - Flag.Hidden,
        flag == Flag.Hidden | flag is Flag.Pk or Flag.PkLite,
        set.Bits | 1u << (int)flag,
        FileShare.Read | FileShare.Write,
    ];
}
