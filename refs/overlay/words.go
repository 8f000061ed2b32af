package overlay

import "tabwire/internal/phrase"

// Each list runs through English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish
// and Czech. Names are whole names of controls; words may stand anywhere in one.
//
//nolint:misspell // not all English
const (
	closeNames phrase.List = "close|dismiss|schließen|schliessen|fermer|cerrar|chiudi|fechar|sluiten|sluit|stäng|luk|lukk|sulje|zamknij|zavřít"
	// overlayNames may follow a close name, where "account" or "issue" may not.
	overlayNames phrase.List = "button|icon|dialog|modal|popup|pop up|banner|window|message|notice|notification|overlay|panel|this|" +
		"this dialog|this modal|this banner|this window|this message|this notice|cookie banner|cookie notice|la fenêtre|ventana"
	noThanksNames phrase.List = "no thanks|no thank you|not now|maybe later|later|remind me later|not interested|" +
		"nein danke|später|jetzt nicht|non merci|plus tard|no gracias|ahora no|no grazie|non ora|não obrigado|agora não|" +
		"nee bedankt|niet nu|nej tack|nej tak|nei takk|ei kiitos|nie dziękuję|ne děkuji"
	postponeNames phrase.List = noThanksNames + "|cancel|skip|skip for now|never mind|" +
		"abbrechen|annuler|cancelar|annulla|annuleren|avbryt|annuller|peruuta|anuluj|zrušit"
	declineNames phrase.List = "no|no go back|go back|decline|i decline|disagree|nein|ablehnen|non|refuser|rechazar|rifiuta|não|recusar|nee|weigeren|nej|nei|ei|nie|ne"
	agreeNames   phrase.List = "ok|okay|got it|ok got it|i understand|understood|accept|i accept|agree|i agree|yes|yes i agree|allow|thats fine|" +
		"accept and continue|agree and continue|verstanden|einverstanden|akzeptieren|zustimmen|ja|oui|accepter|jaccepte|daccord|jai compris|" +
		"sí|aceptar|entendido|de acuerdo|sì|accetta|accetto|ho capito|sim|aceitar|entendi|akkoord|accepteren|jag förstår|kyllä|tak|rozumiem|ano|rozumím"
	confirmNames phrase.List = "confirm|continue|proceed|bestätigen|weiter|confirmer|continuer|confirmar|continuar|conferma|continua|bevestigen|doorgaan"

	consentWords phrase.List = "cookie*|consent|gdpr|your privacy|tracking technologies|trackers|einwilligung|privatsphäre|consentement|traceurs|vie privée|" +
		"consentimiento|consenso|consentimento|toestemming|kakor|informasjonskapsler|eväste*|ciasteczk*"
	rejectWords phrase.List = "reject|decline|deny|refuse|disagree|opt out|do not accept|dont accept|do not agree|dont agree|do not consent|do not allow|dont allow|" +
		"without accepting|without agreeing|without consent|without cookies|ablehnen|verweigern|nicht zustimmen|nicht akzeptieren|nicht einverstanden|ohne zustimmung|" +
		"ohne einwilligung|ohne zu akzeptieren|refuser|rejeter|sans accepter|naccepte pas|rechazar|rechazo|denegar|sin aceptar|no acepto|rifiut*|senza accettare|non accetto|" +
		"rejeitar|recusar|sem aceitar|não aceito|weiger*|afwijzen|niet akkoord|niet accepteren|avvisa|avböj|neka|afvis|avvis|avslå|hylkää|kieltäydy*|älä hyväksy|" +
		"odrzu*|nie zgadzam|nie akceptuję|odmítn*|nesouhlasím"
	acceptWords phrase.List = "accept|agree|allow|i consent|enable|akzeptier*|zustimmen|annehmen|erlauben|zulassen|einverstanden|accepter|jaccepte|autoriser|" +
		"acept*|permitir|accett*|consenti|aceit*|accepte*|akkoord|toestaan|godkänn|tillåt|tillad|godta|tillat|hyväksy*|salli|" +
		"akceptuj*|zaakceptuj|zgadzam|zezwól|přijmout|souhlasím|povolit"
	necessaryWords phrase.List = "necessary|essential*|required|notwendig*|erforderlich*|essenziell*|essentiell*|nécessaire*|essentiel*|necesari*|esencial*|" +
		"necessari*|essenzial*|necessári*|essencia*|noodzakelijk*|essentiële|nödvändig*|nødvendig*|välttämät*|niezbędn*|nezbytn*"
	onlyWords phrase.List = "only|just|nur|uniquement|seulement|solo|sólo|apenas|somente|alleen|endast|bara|kun|bare|vain|tylko|pouze|jen"
	allWords  phrase.List = "all|alle|alles|allen|tout|tous|todo|todos|todas|tutti|tutto|tudo|alla|kaikki|wszystk*|vše*"
	andWords  phrase.List = "and|und|et|y|e|en|och|og|i|a"

	settingsWords phrase.List = "settings|preferences|manage|customi*|options|choices|einstellungen|anpassen|verwalten|paramétrer|paramètres|personnaliser|gérer|" +
		"configur*|ajustes|preferencias|personalizar|impostazioni|personalizza|gestisci|preferências|instellingen|aanpassen|voorkeuren|" +
		"inställningar|indstillinger|innstillinger|asetukset|ustawienia|nastavení"
	saveWords      phrase.List = "save|speichern|enregistrer|guardar|salva|salvar|opslaan|spara|gem|lagre|tallenna|zapisz|uložit"
	selectionWords phrase.List = "selection|selected|choices|choice|auswahl|sélection|choix|selección|selezion*|scelte|seleção|selectie|keuze*|valda|valgte|wybran*|vybran*"

	// A refusal that costs money is not one to make for somebody else.
	paymentWords    phrase.List = "subscribe|pay|buy|abonnieren|abo|sabonner|mabonne|payer|suscrib*|pagar|abbonati|abonneren"
	closingConsents phrase.List = "by closing|by dismissing|closing this banner|durch schließen|durch das schließen|en fermant|al cerrar|chiudendo|ao fechar"
)
