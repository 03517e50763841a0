// AssemblyScript names an import's module after the file that declares it.
export declare function copy_records(pointer: usize, length: i32): void;
