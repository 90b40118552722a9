# LLVM and clang for WebAssembly, with the NVPTX back end alone. The source is used as it comes.
set(LLVM_ENABLE_PROJECTS clang CACHE STRING "")
set(LLVM_TARGETS_TO_BUILD NVPTX CACHE STRING "")
set(LLVM_HOST_TRIPLE x86_64-pc-linux-gnu CACHE STRING "")  # That of the headers that go with it.
set(LLVM_NATIVE_TOOL_DIR ${NATIVE_TOOLS} CACHE PATH "")
set(LLVM_TABLEGEN ${NATIVE_TOOLS}/llvm-tblgen CACHE STRING "")
set(CLANG_TABLEGEN ${NATIVE_TOOLS}/clang-tblgen CACHE STRING "")
foreach(option
    LLVM_ENABLE_THREADS LLVM_ENABLE_PIC LLVM_ENABLE_ZLIB LLVM_ENABLE_ZSTD LLVM_ENABLE_LIBXML2 LLVM_ENABLE_LIBEDIT
    LLVM_ENABLE_LIBPFM LLVM_ENABLE_BACKTRACES LLVM_ENABLE_CRASH_OVERRIDES LLVM_ENABLE_UNWIND_TABLES
    LLVM_ENABLE_BINDINGS LLVM_ENABLE_WARNINGS LLVM_ENABLE_PEDANTIC LLVM_APPEND_VC_REV
    LLVM_INCLUDE_TESTS LLVM_INCLUDE_EXAMPLES LLVM_INCLUDE_BENCHMARKS LLVM_INCLUDE_DOCS LLVM_INCLUDE_UTILS
    LLVM_INCLUDE_RUNTIMES CLANG_ENABLE_ARCMT CLANG_ENABLE_STATIC_ANALYZER)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # Building one library does not build those that it names.
add_subdirectory(${LLVM_SOURCE}/llvm llvm EXCLUDE_FROM_ALL)

# Those that the compiler program takes code from. Their own lists of dependencies would add hundreds of files.
set(llvm_libraries
  clangAPINotes clangAST clangASTMatchers clangAnalysis clangBasic clangCodeGen clangDriver clangEdit clangFrontend
  clangLex clangParse clangSema clangSerialization clangSupport
  LLVMAggressiveInstCombine LLVMAnalysis LLVMAsmParser LLVMAsmPrinter LLVMBinaryFormat LLVMBitReader LLVMBitWriter
  LLVMBitstreamReader LLVMCFGuard LLVMCodeGen LLVMCodeGenTypes LLVMCore LLVMCoroutines LLVMCoverage LLVMDebugInfoCodeView
  LLVMDebugInfoDWARF LLVMDemangle LLVMFrontendDriver LLVMFrontendHLSL LLVMFrontendOffloading LLVMFrontendOpenMP
  LLVMHipStdPar LLVMIRPrinter LLVMIRReader LLVMInstCombine LLVMInstrumentation LLVMLTO LLVMLinker LLVMMC LLVMMCParser
  LLVMNVPTXCodeGen LLVMNVPTXDesc LLVMNVPTXInfo LLVMObjCARCOpts LLVMObject LLVMOption LLVMPasses LLVMProfileData LLVMRemarks
  LLVMScalarOpts LLVMSelectionDAG LLVMSupport LLVMTarget LLVMTargetParser LLVMTextAPI LLVMTransformUtils LLVMVectorize
  LLVMWindowsDriver LLVMipo)

# The largest of the files that it takes nothing from.
set(unused ASTImporter ExternalASTMerger ExprMutationAnalyzer CloneDetection RetainSummaryManager PathDiagnostic
  IntervalPartition GtestMatchers OffloadBundler MasmParser LTOCodeGenerator RDF RegAllocPBQP ComplexDeinterleaving
  MemProfReader Debug[A-Za-z]*Subsection)
list(JOIN unused | unused)
foreach(library IN LISTS llvm_libraries)
  if(TARGET obj.${library})
    set(library obj.${library})
  endif()
  get_target_property(sources ${library} SOURCES)
  list(FILTER sources EXCLUDE REGEX "(${unused})[A-Za-z]*\\.cpp$")
  set_target_properties(${library} PROPERTIES SOURCES "${sources}")
endforeach()

# Reading headers is most of the time that a file takes. share_headers(HEADERS ... LIBRARIES ...) reads them once.
function(share_headers)
  cmake_parse_arguments(PARSE_ARGV 0 "" "" "" "HEADERS;LIBRARIES")
  list(TRANSFORM _HEADERS REPLACE ".+" "<\\0.h>")
  foreach(library IN LISTS _LIBRARIES)
    if(TARGET obj.${library})
      set(library obj.${library})
    endif()
    if(first)
      target_precompile_headers(${library} REUSE_FROM ${first})
    else()
      target_precompile_headers(${library} PRIVATE ${_HEADERS})
      set(first ${library})
    endif()
  endforeach()
endfunction()

set(support llvm/ADT/APFloat llvm/ADT/DenseMap llvm/ADT/SmallString llvm/ADT/StringExtras llvm/ADT/StringMap
  llvm/ADT/StringSwitch llvm/Support/CommandLine llvm/Support/Error llvm/Support/FormatVariadic
  llvm/Support/MemoryBuffer llvm/Support/raw_ostream)
set(ir ${support} llvm/ADT/Statistic llvm/IR/DebugInfo llvm/IR/Dominators llvm/IR/IRBuilder llvm/IR/IntrinsicInst
  llvm/IR/Module llvm/IR/PassManager)
set(analyses ${ir} llvm/Analysis/AliasAnalysis llvm/Analysis/AssumptionCache llvm/Analysis/LoopInfo
  llvm/Analysis/OptimizationRemarkEmitter llvm/Analysis/ScalarEvolution llvm/Analysis/TargetLibraryInfo
  llvm/Analysis/TargetTransformInfo llvm/Analysis/ValueTracking)
set(ast clang/AST/ASTContext clang/AST/Attr clang/AST/DeclObjC clang/AST/DeclTemplate clang/AST/ExprCXX
  clang/Basic/SourceManager clang/Basic/TargetInfo)
set(clang_source ${LLVM_SOURCE}/clang/lib)

share_headers(HEADERS ${support} LIBRARIES LLVMTargetParser LLVMMC LLVMMCParser LLVMObject LLVMBinaryFormat LLVMRemarks
  LLVMOption LLVMDebugInfoDWARF LLVMDebugInfoCodeView LLVMTextAPI)
# It has files in C too, so LLVM sets these options file by file.
target_compile_options(LLVMSupport PRIVATE -fno-exceptions -fno-rtti)
get_target_property(sources LLVMSupport SOURCES)
list(FILTER sources INCLUDE REGEX "\\.c$")
list(TRANSFORM sources PREPEND ${LLVM_SOURCE}/llvm/lib/Support/ REGEX "^[^/]")
set_source_files_properties(${sources} TARGET_DIRECTORY LLVMSupport PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
share_headers(HEADERS ${support} LIBRARIES LLVMSupport)
share_headers(HEADERS ${ir} LIBRARIES LLVMCore LLVMProfileData LLVMBitReader LLVMBitWriter LLVMAsmParser LLVMLinker)
share_headers(HEADERS ${analyses} LIBRARIES LLVMAnalysis LLVMTransformUtils LLVMScalarOpts LLVMipo LLVMInstCombine
  LLVMAggressiveInstCombine LLVMVectorize LLVMInstrumentation LLVMCoroutines LLVMObjCARCOpts)
share_headers(HEADERS ${ir} llvm/CodeGen/MachineFrameInfo llvm/CodeGen/MachineFunctionPass llvm/CodeGen/MachineRegisterInfo
  llvm/CodeGen/TargetInstrInfo llvm/CodeGen/TargetLowering llvm/CodeGen/TargetSubtargetInfo llvm/Target/TargetMachine
  LIBRARIES LLVMCodeGen LLVMSelectionDAG LLVMAsmPrinter LLVMNVPTXCodeGen)
share_headers(HEADERS ${support} clang/Basic/Diagnostic clang/Basic/SourceManager clang/Basic/TargetInfo
  LIBRARIES clangBasic)
share_headers(HEADERS clang/Lex/HeaderSearch clang/Lex/Preprocessor LIBRARIES clangLex)
share_headers(HEADERS clang/Driver/Compilation clang/Driver/Driver clang/Driver/DriverDiagnostic clang/Driver/Options
  clang/Driver/ToolChain llvm/Support/VirtualFileSystem LIBRARIES clangDriver)
share_headers(HEADERS ${ast} LIBRARIES clangAST clangAnalysis)
share_headers(HEADERS ${ast} clang/Lex/Preprocessor clang/Sema/Initialization clang/Sema/Lookup clang/Sema/ScopeInfo
  clang/Sema/SemaInternal LIBRARIES clangSema clangParse clangFrontend clangSerialization)
share_headers(HEADERS ${clang_source}/CodeGen/CodeGenFunction ${clang_source}/CodeGen/CGCXXABI LIBRARIES clangCodeGen)
# These have names that those headers make ambiguous.
set_source_files_properties(${clang_source}/CodeGen/CGLoopInfo.cpp ${clang_source}/Frontend/TextDiagnostic.cpp
  TARGET_DIRECTORY clangCodeGen clangFrontend PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
