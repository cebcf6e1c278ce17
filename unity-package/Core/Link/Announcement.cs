using System.Collections.Generic;

namespace UiHub
{
    /// <summary>What hubs have been told about the project, kept for the next hello.</summary>
    internal sealed class Announcement
    {
        volatile Status status;
        volatile IReadOnlyList<TaskSpec> tasks;

        public SocketFrame Hello(ProjectInfo project, string session, IEnumerable<string> capabilities) =>
            ToHub.Hello(project, session, capabilities, tasks, status);

        /// <summary>Takes in the parts that are not null. Returns the message for what differs, or null.</summary>
        public SocketFrame Update(Status newStatus, IReadOnlyList<TaskSpec> newTasks, bool filesChanged)
        {
            newStatus = IfChanged(newStatus, status);
            newTasks = IfChanged(newTasks, tasks);
            status = newStatus ?? status;
            tasks = newTasks ?? tasks;
            return newStatus == null && newTasks == null && !filesChanged ? null : ToHub.Update(newStatus, newTasks, filesChanged);
        }

        static T IfChanged<T>(T value, T known) where T : class => value != null && Json.Write(value) != Json.Write(known) ? value : null;
    }
}
