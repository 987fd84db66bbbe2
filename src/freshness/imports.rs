//! Changes where the running program finds the functions that it imports. The libraries in the process, this one
//! too, have tables of their own and still reach the real functions.

use std::{
    ffi::{CStr, c_int, c_void},
    ops::Range,
    slice,
};

use nix::libc::{self, Elf64_Phdr, Elf64_Sym, dl_phdr_info};

const DT_NULL: usize = 0;
const DT_PLTRELSZ: usize = 2;
const DT_STRTAB: usize = 5;
const DT_SYMTAB: usize = 6;
const DT_RELA: usize = 7;
const DT_RELASZ: usize = 8;
const DT_JMPREL: usize = 23;

/// `GLOB_DAT` and `JUMP_SLOT`, which put the address of a symbol into a slot.
const SLOT_KINDS: &[u64] = match (cfg!(target_arch = "x86_64"), cfg!(target_arch = "aarch64")) {
    (true, _) => &[6, 7],
    (_, true) => &[1025, 1026],
    _ => &[],
};

#[repr(C)]
struct Relocation {
    offset: u64,
    info: u64,
    addend: i64,
}

struct Program {
    base: usize,
    segments: &'static [Elf64_Phdr],
}

/// Does nothing on another processor, or where the system forbids it.
///
/// # Safety
/// Each replacement must be callable as the function of that name, and the process must have one thread.
pub unsafe fn redirect(replacement_for: impl Fn(&[u8]) -> Option<*const ()>) {
    let Some(program) = Program::running().filter(|_| !SLOT_KINDS.is_empty()) else { return };
    let sealed = program.sealed_pages();
    // SAFETY: the loader has mapped these pages, and wrote to them itself before it sealed them.
    let protect = |rights| sealed.is_empty() || unsafe { libc::mprotect(sealed.start as _, sealed.len(), rights) } == 0;
    if !protect(libc::PROT_READ | libc::PROT_WRITE) {
        return;
    }
    for (name, slot) in program.imports().unwrap_or_default() {
        if let Some(replacement) = replacement_for(name.to_bytes()) {
            // SAFETY: the slot holds the address of a function, and is writable now.
            unsafe { slot.write(replacement) };
        }
    }
    protect(libc::PROT_READ);
}

impl Program {
    fn running() -> Option<Self> {
        /// The program is the first that the loader lists.
        unsafe extern "C" fn take_first(info: *mut dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
            unsafe {
                let segments = slice::from_raw_parts((*info).dlpi_phdr.cast(), (*info).dlpi_phnum.into());
                *found.cast() = Some(Program { base: (*info).dlpi_addr as usize, segments });
            }
            1
        }
        let mut found: Option<Self> = None;
        // SAFETY: the callback gets the type that it writes, and a program is never unloaded.
        unsafe { libc::dl_iterate_phdr(Some(take_first), (&raw mut found).cast()) };
        found
    }

    /// The name and the slot of each import.
    fn imports(&self) -> Option<Vec<(&'static CStr, *mut *const ())>> {
        let (symbols, names) = (self.table(DT_SYMTAB)? as *const Elf64_Sym, self.table(DT_STRTAB)?);
        let relocations = self.relocations(DT_JMPREL, DT_PLTRELSZ).iter().chain(self.relocations(DT_RELA, DT_RELASZ));
        let mut imports = Vec::new();
        for relocation in relocations.filter(|each| SLOT_KINDS.contains(&(each.info & 0xffff_ffff))) {
            // SAFETY: the loader has followed the same numbers.
            let (symbol, name) = unsafe {
                let symbol = &*symbols.add((relocation.info >> 32) as usize);
                (symbol, CStr::from_ptr((names + symbol.st_name as usize) as _))
            };
            // With an address in the program, our own call would lead back to the slot.
            if symbol.st_value == 0 {
                imports.push((name, (self.base + relocation.offset as usize) as _));
            }
        }
        Some(imports)
    }

    fn relocations(&self, table: usize, size: usize) -> &'static [Relocation] {
        let Some((start, bytes)) = self.table(table).zip(self.dynamic_value(size)) else { return &[] };
        // SAFETY: the dynamic section says that the table is there.
        unsafe { slice::from_raw_parts(start as _, bytes / size_of::<Relocation>()) }
    }

    /// glibc has added the base to these addresses already, and musl has not.
    fn table(&self, tag: usize) -> Option<usize> {
        self.dynamic_value(tag).map(|address| if address < self.base { self.base + address } else { address })
    }

    fn dynamic_value(&self, wanted: usize) -> Option<usize> {
        let section = self.segment(libc::PT_DYNAMIC)?;
        // SAFETY: the segment is mapped, and consists of pairs of a tag and a value.
        let entries: &[[usize; 2]] =
            unsafe { slice::from_raw_parts(section.start as _, section.len() / size_of::<[usize; 2]>()) };
        entries.iter().take_while(|[tag, _]| *tag != DT_NULL).find(|[tag, _]| *tag == wanted).map(|[_, value]| *value)
    }

    /// What the loader has made read-only after it filled the slots.
    fn sealed_pages(&self) -> Range<usize> {
        // SAFETY: this only asks.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let segment = self.segment(libc::PT_GNU_RELRO).unwrap_or_default();
        segment.start / page * page..segment.end / page * page
    }

    fn segment(&self, kind: u32) -> Option<Range<usize>> {
        let segment = self.segments.iter().find(|segment| segment.p_type == kind)?;
        let start = self.base + segment.p_vaddr as usize;
        Some(start..start + segment.p_memsz as usize)
    }
}
