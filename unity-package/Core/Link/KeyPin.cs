using System;

namespace UiHub
{
    /// <summary>
    /// The SHA-256 of a certificate's SubjectPublicKeyInfo, which outlasts renewals. .NET Standard 2.1
    /// cannot export that structure, so it is cut out of the DER (RFC 5280, section 4.1).
    /// </summary>
    internal static class KeyPin
    {
        const byte VersionTag = 0xA0;

        /// <summary>Serial number, signature algorithm, issuer, validity and subject.</summary>
        const int FieldsBeforeKey = 5;

        /// <summary>Null for bytes that are no certificate.</summary>
        public static string Of(byte[] certificate)
        {
            if (!TryRead(certificate, 0, out var signed, out _) || !TryRead(certificate, signed, out var field, out _))
            {
                return null;
            }
            var skip = FieldsBeforeKey + (field < certificate.Length && certificate[field] == VersionTag ? 1 : 0);
            for (; TryRead(certificate, field, out _, out var end); field = end, skip--)
            {
                if (skip == 0)
                {
                    var key = new byte[end - field];
                    Array.Copy(certificate, field, key, 0, key.Length);
                    return Hash.Sha256Hex(key);
                }
            }
            return null;
        }

        static bool TryRead(byte[] der, int start, out int content, out int end)
        {
            content = end = start + 2;
            if (content > der.Length)
            {
                return false;
            }
            int length = der[start + 1];
            if (length >= 0x80)
            {
                var digits = length - 0x80;
                if (digits == 0 || digits > 3 || content + digits > der.Length)
                {
                    return false;
                }
                for (length = 0; digits > 0; digits--)
                {
                    length = (length << 8) | der[content++];
                }
            }
            end = content + length;
            return end <= der.Length;
        }
    }
}
