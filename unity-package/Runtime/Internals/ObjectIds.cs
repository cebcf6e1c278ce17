using System.Globalization;
using UnityEngine;

namespace UiHub
{
    internal static class ObjectIds
    {
        /// <summary>Digits that name an object until the process ends. Text, since newer ids have 64 bits.</summary>
        public static string Of(Object target) =>
#if UNITY_6000_4_OR_NEWER
            EntityId.ToULong(target.GetEntityId()).ToString(CultureInfo.InvariantCulture);
#else
            unchecked((uint)target.GetInstanceID()).ToString(CultureInfo.InvariantCulture);
#endif
    }
}
