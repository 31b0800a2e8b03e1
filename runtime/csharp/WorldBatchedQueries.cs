using static Cellstep.Native;

namespace Cellstep;

// Batched queries run on the pool, and give the answers of the single calls in the order asked.
public sealed unsafe partial class World
{
    /// <summary>A line of sight for each query. The first bad one throws, and is named.</summary>
    /// <remarks><c>clear</c> must have room for an answer to each.</remarks>
    public void LineOfSightBatch(ReadOnlySpan<SightQuery> queries, Span<bool> clear,
        Filter filter = default)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(clear.Length, queries.Length);
        fixed (uint* ignore = filter.Ignore)
        fixed (SightQuery* first = queries)
        fixed (bool* answers = clear)
        {
            NativeFilter native = filter.ToNative(ignore);
            Check(WorldLineOfSightBatch(handle, first, (nuint)queries.Length, SizeOf<SightQuery>(),
                &native, answers));
        }
    }

    /// <summary>A radius search for each query. The first bad one throws, and is named.</summary>
    /// <remarks>The list of query <c>i</c> is <c>found[starts[i]..starts[i + 1]]</c>, so
    /// <c>starts</c> must be longer than <c>queries</c>.</remarks>
    /// <returns>How many were found in all, which may be more than the span took.</returns>
    public int ObjectsWithinBatch(ReadOnlySpan<RadiusQuery> queries, Span<int> starts,
        Span<Nearby> found, Filter filter = default)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(starts.Length, queries.Length);
        nuint count;
        fixed (uint* ignore = filter.Ignore)
        fixed (RadiusQuery* first = queries)
        fixed (int* firstStart = starts)
        fixed (Nearby* firstFound = found)
        {
            NativeFilter native = filter.ToNative(ignore);
            Check(WorldObjectsWithinBatch(handle, first, (nuint)queries.Length,
                SizeOf<RadiusQuery>(), &native, (uint*)firstStart, firstFound, (nuint)found.Length,
                SizeOf<Nearby>(), &count));
        }
        return (int)count;
    }
}
