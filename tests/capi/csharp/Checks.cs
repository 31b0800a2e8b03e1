using System.Runtime.CompilerServices;

/// <summary>All the test framework that the binding needs.</summary>
internal static class Checks
{
    private static int failures;

    public static int Failures => failures;

    public static void Expect(bool holds,
        [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (holds) return;
        Console.WriteLine($"failed: {claim}");
        Interlocked.Increment(ref failures);
    }

    public static T? Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T exception) { return exception; }
        return null;
    }
}
