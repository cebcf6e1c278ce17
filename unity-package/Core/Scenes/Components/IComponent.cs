using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace UiHub.Scenes
{
    internal interface IComponent
    {
        string TypeName { get; }

        /// <summary>It is a password field, whose texts must not be shown.</summary>
        bool HoldsSecret { get; }

        /// <summary>Reading one changes nothing. Each is read, if at all, before the next is asked for.</summary>
        IEnumerable<Member> Members(bool includePrivate);

        /// <summary>Checks every value before it sets any.</summary>
        void Set(JObject values);
    }

    internal readonly struct Member
    {
        public Member(string name, Func<ValueBudget, JToken> read)
        {
            Name = MemberNames.Display(name);
            Read = read;
        }

        public string Name { get; }

        public Func<ValueBudget, JToken> Read { get; }
    }
}
