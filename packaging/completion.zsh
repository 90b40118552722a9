#compdef warpwalk
# Completion for zsh. The program knows the words; see app/cli/completion.h.
local -a lines offers
local result=1
lines=("${(@f)$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
offers=("${(@)${(@)lines[2,-1]//:/\\:}/$'\t'/:}")
_describe warpwalk offers && result=0
case $lines[1] in
  files) _files && result=0 ;;
  folders) _files -/ && result=0 ;;
esac
return result
