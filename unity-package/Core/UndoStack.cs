using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace UiHub
{
    /// <summary>Takes changes back, last first, when it is disposed. One step that throws does not stop the others.</summary>
    internal sealed class UndoStack : IDisposable
    {
        readonly Stack<Action> steps = new Stack<Action>();

        public void Push(Action undo) => steps.Push(undo);

        /// <summary>Sets a value now and the old one later, even if the setter throws half-way.</summary>
        public void Change<T>(T old, T value, Action<T> set)
        {
            Push(() => set(old));
            set(value);
        }

        public void Dispose()
        {
            ExceptionDispatchInfo first = null;
            while (steps.Count > 0)
            {
                try
                {
                    steps.Pop()();
                }
                catch (Exception error)
                {
                    first ??= ExceptionDispatchInfo.Capture(error);
                }
            }
            first?.Throw();
        }
    }
}
