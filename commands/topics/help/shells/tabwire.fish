# Completion for tabwire. In ~/.config/fish/config.fish: tabwire completion fish | source
function __tabwire_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l found (env TABWIRE_JSON=0 tabwire completion fish -- $words[2..] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c tabwire -f -a '(__tabwire_complete)'
