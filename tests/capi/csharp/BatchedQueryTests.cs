using Cellstep;
using static Checks;

/// <summary>Many queries in one call.</summary>
internal static class BatchedQueryTests
{
    public static Action[] All => [LinesAnswerInOrder, SearchesEqualSingleCalls];

    private static Position Eye(float x) => new(0xA9B40001, new(x, 10, 1.5f));

    private static void LinesAnswerInOrder()
    {
        using World world = Scene.Make();
        SightQuery[] lines =
        [
            new() { From = Eye(10), To = Eye(15), FromObject = 1, ToObject = 2 },
            new() { From = Eye(10), To = Eye(15), FromObject = 1 },
        ];
        var clear = new bool[2];
        world.LineOfSightBatch(lines, clear);
        Expect(clear is [true, false]);
        world.LineOfSightBatch(lines, clear, new() { Ignore = [2] });
        Expect(clear is [true, true]);
        world.LineOfSightBatch([], []);
        Expect(Thrown<ArgumentException>(() => world.LineOfSightBatch(lines, [])) is not null);
        lines[1].To = Eye(float.NaN);
        Exception? refusal = Thrown<Exception>(() => world.LineOfSightBatch(lines, clear));
        Expect(refusal?.Message.Contains("queries[1]: to.x") == true);
    }

    private static void SearchesEqualSingleCalls()
    {
        using World world = Scene.Make();
        RadiusQuery[] searches =
        [
            new() { Center = Eye(10), Radius = 6 },
            new() { Center = Eye(15), Radius = 6, CenterObject = 2 },
        ];
        var starts = new int[3];
        Expect(world.ObjectsWithinBatch(searches, starts, []) == 3 && starts is [0, 2, 3]);
        Nearby[] found = new Nearby[3], single = new Nearby[2];
        world.ObjectsWithinBatch(searches, starts, found);
        world.ObjectsWithin(Eye(10), 6, single);
        Expect(found[starts[0]..starts[1]].SequenceEqual(single) && found[2].Object == 1);
        Expect(Thrown<ArgumentException>(
            () => world.ObjectsWithinBatch(searches, new int[2], found)) is not null);
    }
}
