using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>
/// Compiles the package with no Unity, and fails on every error but those that a missing Unity name causes. So a change in
/// Core cannot break the layers above it unseen. A misuse of Unity's own API passes. The compiler's command line will not
/// do, since it reads no method bodies once a declaration has an error.
/// </summary>
static class UnityLayerCheck
{
    static readonly string[] UnknownName = { "CS0103", "CS0234", "CS0246" };
    static readonly string[] UnknownMember = { "CS0117", "CS1061" };
    static readonly string[] WrongArgumentsOrAccess = { "CS0122", "CS1501", "CS1729", "CS1739", "CS7036" };

    static readonly string[][] Configurations =
    {
        new[] { "UNITY_EDITOR" },
        new[] { "UNITY_EDITOR", "UNITY_6000_0_OR_NEWER", "UNITY_6000_3_OR_NEWER", "UIHUB_CANCEL_TESTS" },
    };

    /// <summary>Takes the package's folder, the list of Unity's names, and the assemblies to refer to.</summary>
    static int Main(string[] args)
    {
        var (package, list) = (args[0], args[1]);
        var unityNames = File.ReadLines(list).Where(line => !line.StartsWith('#')).ToHashSet();
        var files = new[] { "Core", "Runtime", "Editor" }.SelectMany(layer => Directory.EnumerateFiles(Path.Combine(package, layer), "*.cs", SearchOption.AllDirectories));
        var references = args.Skip(2).Select(path => MetadataReference.CreateFromFile(path)).ToList();
        var errors = Configurations.SelectMany(symbols =>
        {
            var language = new CSharpParseOptions(LanguageVersion.CSharp9, preprocessorSymbols: symbols);
            var trees = files.Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), language, file));
            var compilation = CSharpCompilation.Create("Package", trees, references, new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary));
            return compilation.GetDiagnostics().Where(found => found.Severity == DiagnosticSeverity.Error && !FollowsFromMissingType(found, compilation, unityNames));
        }).ToList();

        var faults = errors.Where(error => !unityNames.Contains(MissingName(error))).Select(error => error.ToString())
            .Concat(unityNames.Except(errors.Select(MissingName)).Select(name => $"{list}: the package no longer uses {name}; remove it"))
            .Distinct()
            .ToList();
        faults.ForEach(Console.Error.WriteLine);
        if (faults.Count > 0)
            Console.Error.WriteLine($"Mend these. If a name is Unity's own, add it to {list}.");
        return faults.Count == 0 ? 0 : 1;
    }

    /// <summary>Such an error would go away if Unity were there, as when a member is inherited from one of its classes.</summary>
    static bool FollowsFromMissingType(Diagnostic error, Compilation compilation, HashSet<string> unityNames)
    {
        if (UnknownName.Contains(error.Id) || WrongArgumentsOrAccess.Contains(error.Id) || error.Location.SourceTree.GetDiagnostics().Any())
            return false;
        var model = compilation.GetSemanticModel(error.Location.SourceTree);
        var node = error.Location.SourceTree.GetRoot().FindNode(error.Location.SourceSpan);
        if (UnknownMember.Contains(error.Id) && node.Parent is MemberAccessExpressionSyntax access)
            return IsUnknown(model.GetTypeInfo(access.Expression).Type);
        if (Regex.Matches(error.GetMessage(), @"\w+").Any(word => unityNames.Contains(word.Value)))
            return true;

        // Where a type could not be inferred, the compiler sees a method or nothing in a value's place.
        var parts = node.DescendantNodesAndSelf(part => part is not (MemberAccessExpressionSyntax or TypeSyntax)).OfType<ExpressionSyntax>();
        return node is VariableDesignationSyntax || parts.Any(part => model.GetTypeInfo(part).Type is var type && (type == null || IsUnknown(type)));
    }

    static bool IsUnknown(ITypeSymbol type) => type is IErrorTypeSymbol or ITypeParameterSymbol
        || (type is INamedTypeSymbol named && (IsUnknown(named.BaseType) || named.TypeArguments.Any(IsUnknown)));

    static string MissingName(Diagnostic error) =>
        UnknownName.Contains(error.Id) ? error.Location.SourceTree.GetRoot().FindToken(error.Location.SourceSpan.Start).ValueText : null;
}
