using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A panel that holds a target: it keeps its time, draws it and takes its input.</summary>
    internal abstract class Surface
    {
        const int MaxSettleRounds = 10;
        const int FrameMs = 20;
        const int MaxTransitionMs = 600_000;

        // Animations written in C# do not say how long they take.
        const int ScriptedAnimationMs = 1000;
        const int LiveFrameMs = 40;
        const int MaxLiveSettleMs = 1000;

        bool frozen;

        /// <summary>Null once a live target has gone.</summary>
        public abstract VisualElement Root { get; }

        public abstract IPanel Panel { get; }

        /// <summary>The viewport, in the panel's points.</summary>
        public abstract Rect Screen { get; }

        public virtual float Scale => Panels.ScaleOf(Panel);

        /// <summary>Pixels per density-independent pixel, where the screen says how dense it is.</summary>
        public virtual float? PixelRatio => null;

        public Viewport Size => new Viewport { Width = Pixels(Screen.width), Height = Pixels(Screen.height) };

        public bool IsGone => Root?.panel == null;

        protected PanelClock Clock { get; } = new PanelClock();

        public Area AreaOf(VisualElement element)
        {
            var bounds = element.worldBound;
            return Area.Of(bounds.x - Screen.x, bounds.y - Screen.y, bounds.width, bounds.height);
        }

        /// <summary>Hands over pieces, with straight alpha, that cover the crop exactly once.</summary>
        public abstract void Draw(PixelRect crop, Color32 background, Action<PixelRect, PixelBuffer> add);

        /// <summary>Delivers input. As with real input, what a callback throws is logged.</summary>
        public void Send(Event input)
        {
            try
            {
                if (!IsGone)
                    Deliver(input);
            }
            catch (ExitGUIException)
            {
                // IMGUI's way of ending an event early.
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
        }

        /// <summary>Lets time pass and the layout come to rest, after input.</summary>
        public virtual async Task Rest(CallContext call)
        {
            var (last, calm) = (0, 0);
            for (var waited = 0; waited < MaxLiveSettleMs && calm < 2; waited += LiveFrameMs)
            {
                await call.Delay(TimeSpan.FromMilliseconds(LiveFrameMs));
                if (IsGone)
                    return;
                Panels.Tick(Panel);
                var now = Fingerprint();
                (last, calm) = (now, now == last ? calm + 1 : 0);
            }
        }

        /// <summary>Needed around <see cref="Settle"/>, <see cref="Advance"/> and whatever schedules work for them.</summary>
        public void StopClock(UndoStack undo) => Clock.Stop(Panel, resumes: false, undo);

        /// <summary>Ticks, without yielding, until the layout stops changing, and ends transitions unless time is frozen.</summary>
        public void Settle()
        {
            var last = 0;
            for (var round = 0; round < MaxSettleRounds; round++)
            {
                Advance(frozen ? 0 : FrameMs);
                if (!frozen)
                    FinishTransitions();
                var now = Fingerprint();
                if (round > 0 && now == last)
                    return;
                last = now;
            }
        }

        /// <summary>Lays out what has changed, lets this much time pass, and stops the clock there.</summary>
        public void FreezeAfter(double milliseconds)
        {
            Advance(0);
            Advance((long)Math.Max(0, Math.Min(MaxTransitionMs, milliseconds)));
            frozen = true;
        }

        /// <summary>Moves on by this many milliseconds and ticks once.</summary>
        public void Advance(long milliseconds)
        {
            Clock.Now += milliseconds;
            Panels.Tick(Panel);
        }

        /// <summary>Shows only the animations a later time, so that timers, such as a toast's, do not run out.</summary>
        public void FinishTransitions()
        {
            if (IsGone)
                return;
            using var undo = new UndoStack();
            StopClock(undo);
            Panels.Layout(Panel);

            // No further than needed: a loop that restarts itself there waits until real time catches up.
            var lead = (long)Math.Min(MaxTransitionMs, ElementTree.Walk(Panel.visualTree).Max(LongestTransition) + ScriptedAnimationMs);
            Clock.Now += lead;
            Panels.Animate(Panel);

            // New transitions start from the last time that the animations saw, which must not be that one.
            Clock.Now -= lead;
            Panels.Animate(Panel);
            Panels.Layout(Panel);
        }

        protected virtual void Deliver(Event input) => PanelEvents.Send(Panel, input);

        static float LongestTransition(VisualElement element) => Longest(element.resolvedStyle.transitionDelay) + Longest(element.resolvedStyle.transitionDuration);

        static float Longest(IEnumerable<TimeValue> times) => times?.Aggregate(0f, (most, time) => Math.Max(most, time.value * (time.unit == TimeUnit.Second ? 1000 : 1))) ?? 0;

        int Pixels(float points) => float.IsFinite(points) ? Math.Max(0, Mathf.RoundToInt(points * Scale)) : 0;

        int Fingerprint() => Root == null ? 0 : ElementTree.Walk(Root).Aggregate(
            17, (hash, element) => unchecked(hash * 31 + (element.worldBound, element.resolvedStyle.opacity, element.resolvedStyle.backgroundColor).GetHashCode()));
    }
}
