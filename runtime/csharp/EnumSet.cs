using System.Runtime.CompilerServices;

namespace Cellstep;

/// <summary>
/// A set of enumerators, one bit each: <c>[Flag.Ethereal, Flag.Hidden]</c>. One enumerator converts
/// to its own set.
/// </summary>
[CollectionBuilder(typeof(EnumSet), nameof(EnumSet.Of))]
public readonly record struct EnumSet<T>(uint Bits) where T : unmanaged, Enum
{
    /// <summary>Every enumerator, those of later releases included.</summary>
    public static EnumSet<T> All => new(uint.MaxValue);

    /// <summary>Whether a member is in the set.</summary>
    public bool Has(T member) => (Bits & ((EnumSet<T>)member).Bits) != 0;

    /// <summary>The members, ascending.</summary>
    public IEnumerator<T> GetEnumerator()
    {
        for (uint rest = Bits; rest != 0; rest &= rest - 1)
        {
            yield return Unsafe.BitCast<byte, T>((byte)uint.TrailingZeroCount(rest));
        }
    }

    /// <summary>The set of one member.</summary>
    public static implicit operator EnumSet<T>(T member) =>
        new(1u << Unsafe.As<T, byte>(ref member));

    /// <summary>The union.</summary>
    public static EnumSet<T> operator +(EnumSet<T> a, EnumSet<T> b) => new(a.Bits | b.Bits);

    /// <summary>The members of one set that are not in another.</summary>
    public static EnumSet<T> operator -(EnumSet<T> a, EnumSet<T> b) => new(a.Bits & ~b.Bits);
}

/// <summary>Makes sets. The compiler calls this for a collection expression.</summary>
public static class EnumSet
{
    /// <summary>The set of some members.</summary>
    public static EnumSet<T> Of<T>(ReadOnlySpan<T> members) where T : unmanaged, Enum
    {
        EnumSet<T> set = default;
        foreach (T member in members) set += member;
        return set;
    }
}

/// <summary>
/// Marks an enum whose values are positions in an <see cref="EnumSet{T}"/>, not masks. The analyzer
/// refuses bitwise operators on it.
/// </summary>
[AttributeUsage(AttributeTargets.Enum)]
internal sealed class SetMemberAttribute : Attribute;
