# Completion for fish. The program knows the words; see app/cli/completion.h.
function __warpwalk_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l lines (warpwalk --complete $words[2..-1] "$typed" 2>/dev/null)
    string join \n -- $lines[2..-1]
    switch "$lines[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
    end
end
complete -c warpwalk -f -a '(__warpwalk_complete)'
