using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace UiHub
{
    /// <summary>
    /// A member that its library does not publish, found by its exact signature. Using one that is
    /// missing fails the call with <c>unsupported</c>, so that only its own feature is lost.
    /// </summary>
    internal sealed class ReflectedMember
    {
        const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        static readonly Dictionary<Type, string> Keywords = new Dictionary<Type, string>
        {
            [typeof(void)] = "void",
            [typeof(object)] = "object",
            [typeof(string)] = "string",
            [typeof(bool)] = "bool",
            [typeof(int)] = "int",
            [typeof(long)] = "long",
            [typeof(float)] = "float",
        };

        readonly string typeName;
        readonly string signature;
        readonly Version since;
        readonly Version before;
        readonly Lazy<MemberInfo> found;

        /// <param name="feature">What is lost without it, in words.</param>
        /// <param name="typeName">The full name of its type. Base types are searched too.</param>
        /// <param name="signature">
        /// With short type names: <c>static Panel Find(string, int)</c>, <c>new(int)</c>, or
        /// <c>float scale</c> for a field or a property.
        /// </param>
        /// <param name="since">The first <c>MAJOR.MINOR</c> that should have it.</param>
        /// <param name="before">The first one that no longer should.</param>
        public ReflectedMember(string feature, string typeName, string signature, string since = null, string before = null)
        {
            Feature = feature;
            this.typeName = typeName;
            this.signature = signature;
            this.since = Release(since ?? "0.0");
            this.before = before == null ? null : Release(before);
            found = new Lazy<MemberInfo>(Find);
        }

        public string Feature { get; }

        public bool Exists => found.Value != null;

        public Type DeclaringType => Member.DeclaringType;

        /// <summary>The type of a field or property.</summary>
        public Type ValueType => Member is FieldInfo info ? info.FieldType : ((PropertyInfo)Member).PropertyType;

        MemberInfo Member => found.Value ?? throw new CallException(
            ErrorCode.Unsupported, $"{Feature} is off, because this version of Unity has no {this}. Update the uihub package.");

        /// <summary>The <c>MAJOR.MINOR</c> of a version such as <c>6000.3.19f1</c>.</summary>
        public static Version Release(string version) => Version.Parse(Regex.Match(version, @"^\d+\.\d+").Value);

        public bool IsExpectedIn(string version) => Release(version) >= since && (before == null || Release(version) < before);

        /// <summary>Calls a method or a constructor. The target of a static method or a constructor is null.</summary>
        public object Call(object target, params object[] arguments) => Invocation.Unwrapped(() =>
            Member is ConstructorInfo constructor ? constructor.Invoke(arguments) : ((MethodInfo)Member).Invoke(target, arguments));

        public object Get(object target) => Invocation.Unwrapped(() =>
            Member is FieldInfo field ? field.GetValue(target) : ((PropertyInfo)Member).GetValue(target));

        public void Set(object target, object value) => Invocation.Unwrapped(() =>
        {
            if (Member is FieldInfo field)
                field.SetValue(target, value);
            else
                ((PropertyInfo)Member).SetValue(target, value);
            return null;
        });

        public override string ToString() => $"'{signature}' in {typeName}";

        MemberInfo Find()
        {
            var name = signature.Split('(')[0].Split(' ').Last();
            var type = AppDomain.CurrentDomain.GetAssemblies().Select(assembly => assembly.GetType(typeName)).FirstOrDefault(t => t != null);
            if (name == "new")
                return type?.GetConstructors(Declared).FirstOrDefault(constructor => Describe(constructor) == signature);

            for (; type != null; type = type.BaseType)
            {
                var match = type.GetMember(name, Declared).FirstOrDefault(member => Describe(member) == signature);
                if (match != null)
                    return match;
            }
            return null;
        }

        static string Describe(MemberInfo member) => member switch
        {
            ConstructorInfo constructor when !constructor.IsStatic => "new" + Parameters(constructor),
            MethodInfo method => Describe(method.IsStatic, method.ReturnType, method.Name) + Parameters(method),
            FieldInfo field => Describe(field.IsStatic, field.FieldType, field.Name),
            PropertyInfo property => Describe(property.GetAccessors(true)[0].IsStatic, property.PropertyType, property.Name),
            _ => null,
        };

        static string Describe(bool isStatic, Type type, string name) => $"{(isStatic ? "static " : "")}{ShortName(type)} {name}";

        static string Parameters(MethodBase method) => $"({ShortNames(method.GetParameters().Select(p => p.ParameterType))})";

        static string ShortNames(IEnumerable<Type> types) => string.Join(", ", types.Select(ShortName));

        static string ShortName(Type type) =>
            Keywords.TryGetValue(type, out var keyword) ? keyword
            : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{ShortNames(type.GetGenericArguments())}>"
            : type.Name;
    }
}
