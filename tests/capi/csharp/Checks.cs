using System.Runtime.CompilerServices;

/// <summary>All the test framework that the binding needs.</summary>
internal static class Checks
{
    public static int Failures { get; private set; }

    public static void Expect(bool holds,
        [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (holds) return;
        Console.WriteLine($"failed: {claim}");
        ++Failures;
    }

    public static T? Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T exception) { return exception; }
        return null;
    }
}
