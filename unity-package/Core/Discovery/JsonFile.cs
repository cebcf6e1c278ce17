using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Newtonsoft.Json;

namespace UiHub
{
    /// <summary>Small files in the state folder, which other programs may be writing at the same time.</summary>
    internal static class JsonFile
    {
        public const int MaxBytes = 64 << 10;

        /// <summary>Null for a file that is missing, locked, too large or damaged.</summary>
        public static T TryRead<T>(string path) where T : class
        {
            try
            {
                if (!File.Exists(path))
                {
                    return null;
                }
                // On Windows, a reader that shares less would stop the writer from replacing the file.
                using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
                using var reader = new StreamReader(file);
                return file.Length > MaxBytes ? null : Json.Read<T>(reader.ReadToEnd());
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException || error is JsonException)
            {
                return null;
            }
        }

        /// <summary>Writes the whole file or nothing, where only this user can read it.</summary>
        public static void WritePrivately(string path, object value)
        {
            const int OwnerOnlyFolder = 0b111_000_000;
            const int OwnerOnlyFile = 0b110_000_000;
            var draft = $"{path}.{Guid.NewGuid():N}.tmp";
            try
            {
                Restrict(Directory.CreateDirectory(Path.GetDirectoryName(path)).FullName, OwnerOnlyFolder);
                File.WriteAllText(draft, Json.Write(value));
                Restrict(draft, OwnerOnlyFile);
                if (File.Exists(path))
                {
                    File.Replace(draft, path, null);
                }
                else
                {
                    File.Move(draft, path);
                }
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                if (File.Exists(draft))
                {
                    File.Delete(draft);
                }
                throw new IOException($"{path} cannot be written: {error.Message}", error);
            }
        }

        /// <summary>On Windows the user's local application data is private already.</summary>
        static void Restrict(string path, int mode)
        {
            if (!RuntimeInformation.IsOSPlatform(OSPlatform.Windows) && Chmod(Encoding.UTF8.GetBytes(path + '\0'), mode) != 0)
            {
                throw new IOException($"{path} cannot be made private (error {Marshal.GetLastWin32Error()}).");
            }
        }

        [DllImport("libc", EntryPoint = "chmod", SetLastError = true)]
        static extern int Chmod(byte[] path, int mode);
    }
}
