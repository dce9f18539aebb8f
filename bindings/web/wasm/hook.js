/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  web_hook: function (handle, name, args, result) {
    return Module["hook"](handle, name, args, result);
  },
});
