# Completion for bash. The program knows the words; see app/cli/completion.h.
_warpwalk() {
  local typed=${COMP_WORDS[COMP_CWORD]} word words=() lines
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [ "$word" = = ] || words+=("$word")  # bash splits --preset=h100 into three.
  done
  [ "$typed" != = ] || typed=
  mapfile -t lines < <("${1/#\~/$HOME}" --complete "${words[@]}" "$typed" 2>/dev/null)
  COMPREPLY=("${lines[@]:1}")
  COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
  case ${lines[0]-} in
    files) mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed") ;;
    folders) mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -d -- "$typed") ;;
    *) return 0 ;;
  esac
  compopt -o filenames 2>/dev/null || true
}
complete -F _warpwalk warpwalk
