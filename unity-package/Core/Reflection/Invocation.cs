using System;
using System.Reflection;
using System.Runtime.ExceptionServices;

namespace UiHub
{
    internal static class Invocation
    {
        /// <summary>Uses a member by reflection, and throws what the member itself throws.</summary>
        public static object Unwrapped(Func<object> use)
        {
            try
            {
                return use();
            }
            catch (TargetInvocationException error) when (error.InnerException != null)
            {
                ExceptionDispatchInfo.Capture(error.InnerException).Throw();
                throw;
            }
        }
    }
}
