//! Tells the observer of each path that PHP hands to the C library, and then makes the same call.
//!
//! A stream wrapper would need no native code, but changes what it observes: `file_exists()` then answers from
//! PHP's stat cache, `is_writable()` is wrong for root, errors lose their cause, and `glob()` goes unseen.

use std::{
    ffi::{CStr, OsStr, c_char, c_int},
    os::unix::ffi::OsStrExt,
    path::Path,
};

use nix::libc::{self, DIR, glob_t, mode_t};

use super::{
    imports,
    observer::{self, Access},
};

type Text = *const c_char;
type OnGlobError = Option<extern "C" fn(Text, c_int) -> c_int>;

pub fn install() {
    // SAFETY: each hook takes the arguments of the functions that it stands for. With 64 bits,
    // those whose name ends in 64 are the same as the others.
    unsafe { imports::redirect(hook_for) }
}

fn hook_for(function: &[u8]) -> Option<*const ()> {
    Some(match function {
        b"open" | b"open64" | b"__open_2" | b"__open64_2" => open as _,
        b"access" => access as _,
        b"stat" | b"stat64" => stat as _,
        b"lstat" | b"lstat64" => lstat as _,
        // What a PHP calls that was built for glibc before 2.33.
        b"__xstat" | b"__xstat64" => versioned_stat as _,
        b"__lxstat" | b"__lxstat64" => versioned_lstat as _,
        b"opendir" => opendir as _,
        b"glob" | b"glob64" => glob as _,
        b"mkdir" => mkdir as _,
        b"rmdir" => rmdir as _,
        b"unlink" => unlink as _,
        b"rename" => rename as _,
        b"symlink" => symlink as _,
        _ => return None,
    })
}

/// # Safety
/// `path` is null or a C string.
unsafe fn notice(access: Access, path: Text) {
    if !path.is_null() {
        observer::notice(access, Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes())));
    }
}

/// Defines a hook that names its paths and passes all arguments on. It is as safe as the function in C.
macro_rules! hook {
    ($name:ident($($argument:ident: $type:ty),*) -> $result:ty, $($path:ident => $access:expr),+) => {
        unsafe extern "C" fn $name($($argument: $type),*) -> $result {
            unsafe {
                $(notice($access, $path);)+
                libc::$name($($argument),*)
            }
        }
    };
}

// On Linux, the optional `mode` is passed like a fixed argument. The C library ignores it unless a file is created.
hook!(open(path: Text, flags: c_int, mode: mode_t) -> c_int, path => access_of(flags));
hook!(access(path: Text, mode: c_int) -> c_int, path => Access::Probe);
hook!(stat(path: Text, status: *mut libc::stat) -> c_int, path => Access::Probe);
hook!(lstat(path: Text, status: *mut libc::stat) -> c_int, path => Access::Resolve);
hook!(opendir(path: Text) -> *mut DIR, path => Access::List);
hook!(glob(pattern: Text, flags: c_int, on_error: OnGlobError, found: *mut glob_t) -> c_int, pattern => Access::Glob);
hook!(mkdir(path: Text, mode: mode_t) -> c_int, path => Access::Write);
hook!(rmdir(path: Text) -> c_int, path => Access::Write);
hook!(unlink(path: Text) -> c_int, path => Access::Write);
hook!(rename(from: Text, to: Text) -> c_int, from => Access::Write, to => Access::Write);
hook!(symlink(target: Text, link: Text) -> c_int, link => Access::Write);

unsafe extern "C" fn versioned_stat(_version: c_int, path: Text, status: *mut libc::stat) -> c_int {
    unsafe { stat(path, status) }
}

unsafe extern "C" fn versioned_lstat(_version: c_int, path: Text, status: *mut libc::stat) -> c_int {
    unsafe { lstat(path, status) }
}

fn access_of(flags: c_int) -> Access {
    let only_reads = flags & (libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT) == 0;
    if only_reads { Access::Read } else { Access::Write }
}
