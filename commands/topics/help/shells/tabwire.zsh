#compdef tabwire
# Completion for tabwire. In ~/.zshrc, after compinit: eval "$(tabwire completion zsh)"
_tabwire() {
  local -a found
  found=(${(f)"$(TABWIRE_JSON=0 tabwire completion zsh -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    found=("${(@)${(@)found%$'\t'}/$'\t'/:}")
    _describe tabwire found
  else
    _files
  fi
}
if [[ $funcstack[1] == _tabwire ]]; then
  _tabwire "$@"
else
  compdef _tabwire tabwire
fi
