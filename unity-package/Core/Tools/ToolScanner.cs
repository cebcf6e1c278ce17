using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UiHub.Tools
{
    /// <summary>Finds tools by reflection, for hosts that lack the Editor's type cache.</summary>
    internal static class ToolScanner
    {
        const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        public static IEnumerable<MemberInfo> FindIn(IEnumerable<Assembly> assemblies)
        {
            var core = typeof(ToolScanner).Assembly;
            var coreName = core.GetName().Name;
            return assemblies
                .Where(assembly => !assembly.IsDynamic && (assembly == core || assembly.GetReferencedAssemblies().Any(reference => reference.Name == coreName)))
                .SelectMany(LoadableTypes)
                .SelectMany(type => type.GetMethods(Declared).Prepend<MemberInfo>(type))
                .Where(member => member.IsDefined(typeof(McpToolAttribute), inherit: false) || member.IsDefined(typeof(McpSchemaAttribute), inherit: false));
        }

        static IEnumerable<Type> LoadableTypes(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException error)
            {
                return error.Types.Where(type => type != null);
            }
        }
    }
}
