using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Operations;

namespace Cellstep.Analyzer;

/// <summary>
/// Makes <c>Flag.Ethereal | Flag.Hidden</c> an error. C# gives every enum the bitwise operators,
/// and the values cannot become masks, because compiled programs hold them as constants.
/// </summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class SetMemberAnalyzer : DiagnosticAnalyzer
{
    private static readonly DiagnosticDescriptor Rule = new("CELLSTEP001",
        "A member of a set is used as a mask",
        "A {0} is not a bit mask. Write a set as [{0}.A, {0}.B], change it with + and -, and test"
            + " it with Has.",
        "Usage", DiagnosticSeverity.Error, isEnabledByDefault: true);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [Rule];

    public override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();
        context.ConfigureGeneratedCodeAnalysis(
            GeneratedCodeAnalysisFlags.Analyze | GeneratedCodeAnalysisFlags.ReportDiagnostics);
        context.RegisterOperationAction(Check, OperationKind.Binary,
            OperationKind.CompoundAssignment, OperationKind.Unary, OperationKind.Invocation);
    }

    private static void Check(OperationAnalysisContext context)
    {
        ITypeSymbol? type = TypeUsedAsMask(context.Operation);
        if (type?.OriginalDefinition.SpecialType == SpecialType.System_Nullable_T)
        {
            type = ((INamedTypeSymbol)type).TypeArguments[0];
        }
        if (type is { TypeKind: TypeKind.Enum } && type.GetAttributes().Any(IsTheMark))
        {
            Location place = context.Operation.Syntax.GetLocation();
            context.ReportDiagnostic(Diagnostic.Create(Rule, place, type.Name));
        }
    }

    private static ITypeSymbol? TypeUsedAsMask(IOperation operation) => operation switch
    {
        IBinaryOperation binary when IsBitwise(binary.OperatorKind) => binary.Type,
        ICompoundAssignmentOperation change when IsBitwise(change.OperatorKind) => change.Type,
        IUnaryOperation { OperatorKind: UnaryOperatorKind.BitwiseNegation } => operation.Type,
        IInvocationOperation { TargetMethod.Name: nameof(Enum.HasFlag) } call =>
            call.Instance?.Type,
        _ => null,
    };

    private static bool IsBitwise(BinaryOperatorKind kind) =>
        kind is BinaryOperatorKind.Or or BinaryOperatorKind.And or BinaryOperatorKind.ExclusiveOr;

    private static bool IsTheMark(AttributeData attribute) =>
        attribute.AttributeClass?.ToDisplayString() == "Cellstep.SetMemberAttribute";
}
