using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>The <c>uihub</c> program on this machine. What goes wrong is an <see cref="IOException"/> with a line to show.</summary>
    internal sealed class HubProgram
    {
        public static readonly TimeSpan CommandTimeout = TimeSpan.FromSeconds(20);

        static readonly bool IsWindows = Path.DirectorySeparatorChar == '\\';

        HubProgram(string executable)
        {
            Executable = executable;
        }

        public string Executable { get; }

        /// <summary>The one that last ran the local hub, else one on the search path or in Cargo's folder, else null.</summary>
        public static HubProgram Find(string lastUsed, string searchPath, string home)
        {
            // An Editor started from the Dock or from Unity Hub does not get the shell's PATH.
            var folders = (searchPath ?? "").Split(Path.PathSeparator).Select(folder => folder.Trim('"')).Append($"{home}/.cargo/bin");
            IEnumerable<string> candidates = folders
                .Where(folder => folder.IndexOfAny(Path.GetInvalidPathChars()) < 0 && Path.IsPathRooted(folder))
                .Select(folder => Path.Combine(folder, IsWindows ? "uihub.exe" : "uihub"));
            return candidates.Prepend(lastUsed).FirstOrDefault(File.Exists) is string found ? new HubProgram(found) : null;
        }

        /// <summary>Starts a hub that outlives this Editor. Its output, which holds a sign-in link, stays out of the Editor's log.</summary>
        public void Serve()
        {
            // Through the shell, Windows passes on none of the Editor's handles.
            var start = IsWindows
                ? new ProcessStartInfo(Executable, "serve") { UseShellExecute = true, WindowStyle = ProcessWindowStyle.Hidden }
                : new ProcessStartInfo("/bin/sh", "-c \"nohup \\\"$UIHUB_PROGRAM\\\" serve </dev/null >/dev/null 2>&1 &\"")
                {
                    UseShellExecute = false,
                    Environment = { ["UIHUB_PROGRAM"] = Executable },
                };
            start.WorkingDirectory = Path.GetDirectoryName(Executable);
            Start(start)?.Dispose();
        }

        /// <summary>Runs a command to its end, off the calling thread, and returns what it printed.</summary>
        public Task<string> Run(string arguments, TimeSpan timeout) => Task.Run(async () =>
        {
            using var process = Start(new ProcessStartInfo(Executable, arguments)
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
                StandardErrorEncoding = Encoding.UTF8,
            });
            var (output, errors) = (process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync());
            if (!process.WaitForExit((int)timeout.TotalMilliseconds))
            {
                process.Kill();
                throw new IOException($"`uihub {arguments}` did not finish. Try it in a terminal.");
            }
            return process.ExitCode == 0 ? await output : throw new IOException($"`uihub {arguments}` failed: {(await errors).Trim()}");
        });

        Process Start(ProcessStartInfo start)
        {
            try
            {
                return Process.Start(start);
            }
            catch (Win32Exception error)
            {
                throw new IOException($"{Executable} does not start: {error.Message}", error);
            }
        }
    }
}
