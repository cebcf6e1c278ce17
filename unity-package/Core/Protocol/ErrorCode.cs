namespace UiHub
{
    /// <summary>The protocol's error codes that an engine sends or acts on.</summary>
    internal static class ErrorCode
    {
        public const string InvalidArgument = "invalid_argument";
        public const string ConsentDenied = "consent_denied";
        public const string Superseded = "superseded";
        public const string UnknownTask = "unknown_task";
        public const string UnknownTarget = "unknown_target";
        public const string StaleTarget = "stale_target";
        public const string StaleRef = "stale_ref";
        public const string StalePath = "stale_path";
        public const string AmbiguousPath = "ambiguous_path";
        public const string NoMatch = "no_match";
        public const string AmbiguousSelector = "ambiguous_selector";
        public const string Covered = "covered";
        public const string NotInteractable = "not_interactable";
        public const string NotFound = "not_found";
        public const string OutsideProject = "outside_project";
        public const string InvalidDocument = "invalid_document";
        public const string CatalogChanged = "catalog_changed";
        public const string WrongMode = "wrong_mode";
        public const string NoGraphics = "no_graphics";
        public const string Unsupported = "unsupported";
        public const string TooLarge = "too_large";
        public const string Overloaded = "overloaded";
        public const string Expired = "expired";
        public const string Timeout = "timeout";
        public const string Cancelled = "cancelled";
        public const string OutcomeUnknown = "outcome_unknown";
        public const string TaskFailed = "task_failed";
        public const string Internal = "internal";
    }
}
