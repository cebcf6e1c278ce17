using System;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>Keeps the working tree's revision fresh by asking git, off the main thread.</summary>
    internal sealed class GitWatcher
    {
        public const int IntervalMs = 5000;
        public const int TimeoutMs = 30_000;

        /// <summary>In a large tree git is slow, so the wait grows to this many times what it took.</summary>
        const int RestFactor = 30;

        readonly string folder;
        readonly Action<Revision> found;
        Task<long> nextReadAt = Task.FromResult(long.MinValue);

        public GitWatcher(string folder, Action<Revision> found)
        {
            this.folder = folder;
            this.found = found;
        }

        public void ReadIfDue()
        {
            if (nextReadAt.IsCompleted && Clock.Now() >= nextReadAt.Result)
            {
                nextReadAt = Task.Run(async () =>
                {
                    var started = Clock.Now();
                    found(await ReadAsync(folder));
                    return Clock.Now() + Math.Max(IntervalMs, (Clock.Now() - started) * RestFactor);
                });
            }
        }

        /// <summary>Null outside a repository, before its first commit, or without git.</summary>
        public static async Task<Revision> ReadAsync(string folder)
        {
            try
            {
                if (!IsInRepository(folder))
                {
                    return null;
                }
                // Without optional locks git writes nothing, and cannot get in the way of the user's own commands.
                using var git = Process.Start(new ProcessStartInfo("git", "--no-optional-locks status --porcelain=v2 --branch --no-ahead-behind")
                {
                    WorkingDirectory = folder,
                    UseShellExecute = false,
                    CreateNoWindow = true,
                    RedirectStandardOutput = true,
                    RedirectStandardError = true,
                    StandardOutputEncoding = Encoding.UTF8,
                });
                git.BeginErrorReadLine();
                var output = git.StandardOutput.ReadToEndAsync();
                if (await Task.WhenAny(output, Task.Delay(TimeoutMs)) == output)
                {
                    return Parse(await output);
                }
                git.Kill();
                return null;
            }
            catch (SystemException)
            {
                // Git is not installed, or this platform starts no processes.
                return null;
            }
        }

        static Revision Parse(string status)
        {
            var revision = new Revision { Dirty = false };
            foreach (var line in status.Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries))
            {
                var words = line.Split(' ');
                if (words[0] != "#")
                {
                    revision.Dirty = true;
                    break;
                }
                if (words[1] == "branch.oid" && words[2] != "(initial)")
                {
                    revision.Commit = words[2];
                }
                else if (words[1] == "branch.head" && words[2] != "(detached)")
                {
                    revision.Branch = words[2];
                }
            }
            return revision.Commit == null ? null : revision;
        }

        /// <summary>Asked first, since on a Mac without developer tools starting git opens a dialog.</summary>
        static bool IsInRepository(string folder)
        {
            for (; !string.IsNullOrEmpty(folder); folder = Path.GetDirectoryName(folder))
            {
                var marker = Path.Combine(folder, ".git");
                if (Directory.Exists(marker) || File.Exists(marker))
                {
                    return true;
                }
            }
            return false;
        }
    }
}
